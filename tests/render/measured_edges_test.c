/* Transformed and outlined edges, against what the client drew. measured.h has the credit. */
#include "render/measured.h"

static int distance_between(Pixel a, Pixel b) {
    int sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        sum += abs((int)pixel_channel(a, channel) - (int)pixel_channel(b, channel));
    }
    return sum;
}

enum { SIDE = 32 + 2 * MARGIN };

/* How many pixels are near one of the colours, and the box of those. */
static int count_near(const Studio *studio, const Pixel *colors, size_t count, int within, Rect *box) {
    int found = 0;
    *box = (Rect){0};
    for (int at = 0; at < SIDE * SIDE; at++) {
        int x = at % SIDE - MARGIN;
        int y = at / SIDE - MARGIN;
        bool is_near = false;
        for (size_t i = 0; i < count; i++) {
            is_near |= distance_between(screen_pixel(studio, x, y), colors[i]) <= within;
        }
        found += is_near;
        *box = is_near ? rect_union(*box, (Rect){x, y, x + 1, y + 1}) : *box;
    }
    return found;
}

static void as_many_pixels_are_blended_as_in_the_client(void **state) {
    static const struct {
        const char *overlays;
        int blended, tolerance;
    } scenes[] = {
        {"{'icon':'quarters.dmi','layer':5,'transform':[0.707107,0.707107,0,-0.707107,0.707107,0]}", 127, 4},
        {"{'icon':'quarters.dmi','layer':5,'transform':[1.5,0,0,0,1.5,0]}", 320, 10},
        {"{'icon':'quarters.dmi','layer':5,'transform':[0.75,0,0,0,0.75,0]}", 12, 3},
        {"{'icon':'quarters.dmi','layer':5,'transform':[1.082532,0.625,0,-0.625,1.082532,0]}", 215, 6},
        {"{'icon':'quarters.dmi','layer':5,'transform':[0.707107,0.707107,0,-0.707107,0.707107,0],"
         "'appearance_flags':'PIXEL_SCALE'}",
         0, 0},
        {"{'icon':'quarters.dmi','layer':5,'transform':[0,1,0,-1,0,0],'overlays':[{'icon':'chip.dmi',"
         "'layer':6,'pixel_x':10,'transform':[0.707107,0.707107,0,-0.707107,0.707107,0],"
         "'overlays':[{'icon':'chip.dmi','layer':7,'pixel_y':10,'transform':[1,0,0,0,0.5,0]}]}]}",
         98, 3},
        {"{'icon':'quarters.dmi','layer':5,'transform':[0.866025,0.5,0,-0.5,0.866025,0],"
         "'appearance_flags':'PIXEL_SCALE','overlays':[{'icon':'chip.dmi','layer':6,'pixel_x':10}]}",
         47, 3},
        {"{'icon':'quarters.dmi','layer':5,'transform':[0.866025,0.5,0,-0.5,0.866025,0],"
         "'overlays':[{'icon':'chip.dmi','layer':6,'pixel_x':8,'appearance_flags':'PIXEL_SCALE'}]}",
         112, 3},
    };
    static const Pixel pure[] = {RGB(16, 16, 16), CLIENT_RED,   CLIENT_GREEN, CLIENT_BLUE,
                                 CLIENT_YELLOW,   CLIENT_WHITE, CLIENT_ORANGE};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Rect box;
        draw_on_floor(*state, "#101010", scenes[i].overlays);
        assert_near(SIDE * SIDE - count_near(*state, pure, COUNT_OF(pure), 12, &box), scenes[i].blended,
                    scenes[i].tolerance);
    }
}

static void outlines_cover_as_much_as_in_the_client(void **state) {
    static const struct {
        const char *overlays;
        int red;
    } scenes[] = {
        {"{'icon':'shape.dmi','layer':5,'filters':[{'type':'outline','size':1,'color':'#ff0000'}]}", 66},
        {"{'icon':'small.dmi','layer':5,'transform':[2,0,0,0,1,0],'overlays':[{'icon':'shape.dmi',"
         "'layer':5,'filters':[{'type':'outline','size':1,'color':'#ff0000'}]}]}",
         126},
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Rect box;
        draw_on_floor(*state, "#101010", scenes[i].overlays);
        assert_int_equal(count_near(*state, &(Pixel){RGB(255, 0, 0)}, 1, 89, &box), scenes[i].red);
    }
}

static void a_stretched_icon_has_the_clients_dark_fringe(void **state) {
    Rect box;
    draw_on_floor(*state, "#101010",
                  "{'icon':'small.dmi','layer':5,'transform':[2,0,0,0,1,0],'overlays':[{'icon':'shape.dmi',"
                  "'layer':6,'overlays':[{'icon':'small.dmi','pixel_x':14}]}]}");
    count_near(*state, &(Pixel){CLIENT_BLUE}, 1, 89, &box);
    assert_true(rect_equal(box, (Rect){-3, 18, 25, 26}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEASURED_TEST(as_many_pixels_are_blended_as_in_the_client),
        MEASURED_TEST(outlines_cover_as_much_as_in_the_client),
        MEASURED_TEST(a_stretched_icon_has_the_clients_dark_fringe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
