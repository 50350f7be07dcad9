/* animate(), against what the client drew. measured.h has the credit. */
#include "appearance/appearance.h"
#include "render/measured.h"

#include <likeness/animate.h>

/* A marker went 320 pixels in ten seconds, and was read to one pixel. */
static void easing_matches_the_client(void **state) {
    Studio *studio = *state;
    static const struct {
        const char *easing;
        int moments[6][2]; /* Milliseconds, and pixels. */
    } curves[] = {
        {"SINE_EASING", {{738, 4}, {2388, 42}, {4294, 124}, {5688, 194}, {7800, 283}, {9394, 317}}},
        {"SINE_EASING | EASE_OUT",
         {{738, 37}, {2388, 117}, {4294, 199}, {5688, 249}, {7800, 301}, {9394, 318}}},
        {"SINE_EASING | EASE_IN | EASE_OUT",
         {{738, 4}, {2388, 42}, {4294, 124}, {5688, 194}, {7800, 283}, {9394, 317}}},
        {"CIRCULAR_EASING | EASE_IN",
         {{738, 0}, {2388, 9}, {4294, 31}, {5688, 56}, {7800, 119}, {9394, 210}}},
        {"CIRCULAR_EASING | EASE_OUT",
         {{738, 120}, {2388, 207}, {4294, 262}, {5688, 288}, {7800, 312}, {9394, 319}}},
        {"CUBIC_EASING", {{738, 0}, {2388, 17}, {4294, 101}, {5688, 217}, {7800, 306}, {9394, 319}}},
        {"CUBIC_EASING | EASE_IN", {{738, 0}, {2388, 4}, {4294, 25}, {5688, 58}, {7800, 151}, {9394, 265}}},
        {"CUBIC_EASING | EASE_IN | EASE_OUT",
         {{738, 0}, {2388, 17}, {4294, 101}, {5688, 217}, {7800, 306}, {9394, 319}}},
        {"BOUNCE_EASING", {{738, 13}, {2388, 138}, {4294, 272}, {5688, 241}, {7800, 303}, {9394, 315}}},
        {"BOUNCE_EASING | EASE_OUT",
         {{738, 13}, {2388, 138}, {4294, 272}, {5688, 241}, {7800, 303}, {9394, 315}}},
        {"BOUNCE_EASING | EASE_IN | EASE_OUT",
         {{738, 8}, {2388, 39}, {4294, 135}, {5688, 182}, {7800, 280}, {9394, 314}}},
        {"ELASTIC_EASING | EASE_IN", {{738, 0}, {2388, -1}, {4294, 4}, {5688, -14}, {7800, -7}, {9394, 62}}},
        {"ELASTIC_EASING | EASE_OUT",
         {{738, 315}, {2388, 302}, {4294, 334}, {5688, 315}, {7800, 321}, {9394, 319}}},
        {"BACK_EASING", {{738, -7}, {2388, -32}, {4294, 58}, {5688, 245}, {7800, 335}, {9394, 323}}},
        {"BACK_EASING | EASE_IN",
         {{738, -2}, {2388, -19}, {4294, -31}, {5688, -17}, {7800, 78}, {9394, 236}}},
        {"BACK_EASING | EASE_OUT",
         {{738, 100}, {2388, 254}, {4294, 336}, {5688, 351}, {7800, 337}, {9394, 321}}},
        {"QUAD_EASING", {{738, 3}, {2388, 36}, {4294, 118}, {5688, 200}, {7800, 289}, {9394, 317}}},
        {"QUAD_EASING | EASE_OUT",
         {{738, 45}, {2388, 134}, {4294, 215}, {5688, 260}, {7800, 304}, {9394, 318}}},
        {"QUAD_EASING | EASE_IN | EASE_OUT",
         {{738, 3}, {2388, 36}, {4294, 118}, {5688, 200}, {7800, 289}, {9394, 317}}},
        {"JUMP_EASING | EASE_IN", {{738, 0}, {2388, 0}, {4294, 0}, {5688, 0}, {7800, 0}, {9394, 0}}},
        {"JUMP_EASING | EASE_OUT",
         {{738, 320}, {2388, 320}, {4294, 320}, {5688, 320}, {7800, 320}, {9394, 320}}},
    };
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        const lk_appearance *marker =
            look(studio->fixture, "{'animate':[{'pixel_x':320,'time':100,'easing':'%s'}]}", curves[i].easing);
        for (size_t at = 0; at < COUNT_OF(curves[i].moments); at++) {
            const lk_appearance *now = lk_appearance_at(marker, curves[i].moments[at][0], NULL);
            require(now);
            float pixels = now->pixel_x;
            lk_appearance_release(now);
            assert_near(pixels, curves[i].moments[at][1], 1);
        }
    }
}

/* The mean places of red, green and blue fix the transform of the arm. */
typedef struct {
    const char *overlays;
    int ms;
    Point centres[3];
} Pose;

static Point centre_of(const Studio *studio, int channel) {
    Point sum = {0, 0};
    double total = 0;
    for (int y = -MARGIN; y < 32 + MARGIN; y++) {
        for (int x = -MARGIN; x < 32 + MARGIN; x++) {
            double weight = pixel_channel(screen_pixel(studio, x, y), channel);
            sum = (Point){sum.x + x * weight, sum.y + y * weight};
            total += weight;
        }
    }
    return (Point){sum.x / total, sum.y / total};
}

static void check_poses(Studio *studio, const Pose *poses, size_t count, double tolerance) {
    for (const Pose *pose = poses; pose < poses + count; pose++) {
        studio->options.time_ms = pose->ms;
        draw_on_floor(studio, "#000", pose->overlays);
        for (int channel = 0; channel < 3; channel++) {
            Point centre = centre_of(studio, channel);
            assert_near(centre.x, pose->centres[channel].x, tolerance);
            assert_near(centre.y, pose->centres[channel].y, tolerance);
        }
    }
}

static void transforms_blend_as_in_the_client(void **state) {
    static const Pose poses[] = {
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[0,2,0,-2,0,0],'time':200}]}",
         5718,
         {{25.22, 20.17}, {18.82, 8.56}, {3.93, 9.93}}},
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[-1,0,0,0,-1,0],'time':200}]}",
         5718,
         {{19.23, 15.54}, {15.44, 12.78}, {11, 15.5}}},
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[0,1,0,-1,0,0],'time':200,"
         "'flags':'ANIMATION_LINEAR_TRANSFORM'}]}",
         5718,
         {{21.24, 17.81}, {17.2, 11.23}, {8.27, 12.63}}},
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[-0.999848,0.017452,0,-0.017452,"
         "-0.999848,0],'time':200}]}",
         5594,
         {{20.93, 21.98}, {20.14, 11.59}, {9.08, 7.83}}},
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[-0.999848,-0.017452,0,0.017452,"
         "-0.999848,0],'time':200}]}",
         5594,
         {{20.9, 9.08}, {10.87, 11.62}, {9.08, 23.17}}},
        {"{'icon':'arm.dmi','layer':5,'transform':[0,1,0,-1,0,0],"
         "'animate':[{'transform':[0,-1,0,1,0,0],'time':200}]}",
         5594,
         {{15.46, 19.23}, {18.08, 15.48}, {15.5, 11}}},
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[-1,0,0,0.05,-1,0],'time':200}]}",
         5594,
         {{20.97, 9.11}, {10.83, 11.64}, {8.97, 23.11}}},
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[0,-1,0,-1,0,0],'time':200}]}",
         5594,
         {{22.86, 18.96}, {16.62, 13.04}, {6.52, 11.35}}},
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[-0.5,0,0,0,1,0],'time':200}]}",
         5594,
         {{20.24, 15.53}, {15.49, 9.43}, {9.5, 15.5}}},
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[1,0,0,0,-1,0],'time':200}]}",
         5718,
         {{23.74, 15.52}, {15.5, 13}, {5.5, 15.5}}},
    };
    check_poses(*state, poses, COUNT_OF(poses), 0.75);
}

static void sequences_add_up_as_in_the_client(void **state) {
    static const Pose poses[] = {
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[0,1,0,-1,0,0],'time':200,'loop':-1},"
         "{'transform':[1,0,0,0,1,0],'time':0.5},{'transform':[2,0,0,0,2,0],'time':200,'loop':-1,"
         "'flags':'ANIMATION_PARALLEL'},{'transform':[1,0,0,0,1,0],'time':0.5}]}",
         6594,
         {{25.31, 21.12}, {19.46, 8.56}, {3.95, 8.91}}},
        {"{'icon':'arm.dmi','layer':5,'animate':[{'transform':[0,1,0,-1,0,0],'time':200,'loop':-1},"
         "{'transform':[1,0,0,0,1,0],'time':0.5},{'transform':[1,0,24,0,1,0],'time':200,'loop':-1,"
         "'flags':'ANIMATION_PARALLEL'},{'transform':[1,0,0,0,1,0],'time':0.5}]}",
         6594,
         {{30.6, 19.59}, {26.39, 10.31}, {14.77, 10.56}}},
        {"{'layer':5,'vis_contents':[{'icon':'arm.dmi','layer':5}],'animate':[{'pixel_x':24,"
         "'pixel_y':12,'time':200,'loop':-1},{'pixel_x':0,'pixel_y':0,'time':0.5}]}",
         6594,
         {{30.74, 12.52}, {22.5, 6.5}, {12.5, 12.5}}},
        {"{'icon':'arm.dmi','layer':5,'animate':[{'pixel_x':-24,'pixel_y':-24,'time':200,'loop':-1},"
         "{'pixel_x':0,'pixel_y':0,'time':0.5}]}",
         6594,
         {{16.74, 22.52}, {8.5, 16.5}, {-1.5, 22.5}}},
        {"{'icon':'arm.dmi','layer':5,'pixel_x':12,'animate':[{'pixel_x':-12,'time':200,'loop':-1},"
         "{'pixel_x':12,'time':0.5}]}",
         6594,
         {{28.74, 15.52}, {20.5, 9.5}, {10.5, 15.5}}},
    };
    check_poses(*state, poses, COUNT_OF(poses), 0.6);
}

static void colours_blend_as_in_the_client(void **state) {
    Studio *studio = *state;
    static const struct {
        const char *overlays;
        int ms;
        Sample sample;
    } scenes[] = {
        {"{'icon':'grey.dmi','layer':5,'animate':[{'color':[2,0,0,0,0,0.5,0,0,0,0,1,0,0,0,0,1,0,0,0,"
         "0],'time':200}]}",
         7594,
         {16, 16, 138, 81, 100}},
        {"{'icon':'grey.dmi','layer':5,'color':'#ff8040',"
         "'animate':[{'color':[2,0,0,0,0,0.5,0,0,0,0,1,0,0,0,0,1,0,0,0,0],'time':200}]}",
         7594,
         {16, 16, 138, 50, 53}},
        {"{'icon':'small.dmi','layer':5,'color':'#ff0000','animate':[{'pixel_x':16,'time':200},"
         "{'color':'#0000ff','time':200,'flags':'ANIMATION_PARALLEL'}]}",
         7565,
         {12, 22, 25, 0, 87}},
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        studio->options.time_ms = scenes[i].ms;
        draw_on_floor(studio, "#101010", scenes[i].overlays);
        check_sample(studio, scenes[i].sample, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEASURED_TEST(easing_matches_the_client),
        MEASURED_TEST(transforms_blend_as_in_the_client),
        MEASURED_TEST(sequences_add_up_as_in_the_client),
        MEASURED_TEST(colours_blend_as_in_the_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
