/* Filters, groups and planes, against what the client drew. measured.h has the credit. */
#include "render/measured.h"

typedef struct {
    const char *overlays, *floor;
    int tolerance;
    Sample samples[6];
} Sampled;

static void check_scenes(Studio *studio, const Sampled *scenes, size_t count) {
    for (const Sampled *scene = scenes; scene < scenes + count; scene++) {
        draw_on_floor(studio, scene->floor, scene->overlays);
        for (size_t i = 0; i < COUNT_OF(scene->samples); i++) {
            check_sample(studio, scene->samples[i], scene->tolerance);
        }
    }
}

static void waves_match_the_client(void **state) {
    static const Sampled scenes[] = {
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'wave','x':2,'size':2}]}",
         "#101010",
         1,
         {{23, 24, 40, 80, 230},
          {17, 12, 173, 173, 104},
          {25, 19, 16, 16, 16},
          {9, 16, 240, 220, 40},
          {15, 17, 48, 85, 223},
          {11, 22, 118, 135, 156}}},
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'wave','x':8,'y':8,'size':1.5,"
         "'offset':0.25}]}",
         "#101010",
         1,
         {{9, 5, 63, 59, 21},
          {21, 7, 39, 77, 218},
          {16, 10, 53, 89, 217},
          {8, 13, 132, 144, 142},
          {10, 18, 236, 217, 44},
          {25, 21, 81, 109, 191}}},
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'wave','x':5,'size':2,"
         "'flags':'WAVE_SIDEWAYS'}]}",
         "#101010",
         1,
         {{6, 4, 20, 27, 53},
          {24, 15, 60, 94, 211},
          {19, 7, 18, 22, 36},
          {16, 18, 205, 195, 73},
          {15, 22, 240, 220, 40},
          {9, 21, 220, 206, 59}}},
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'wave','x':3,'y':1,'size':1,"
         "'flags':'WAVE_SIDEWAYS | WAVE_BOUNDED'}]}",
         "#101010",
         1,
         {{6, 5, 38, 74, 209},
          {6, 8, 107, 118, 122},
          {17, 19, 133, 145, 142},
          {13, 14, 202, 194, 76},
          {12, 18, 107, 127, 166},
          {25, 21, 160, 149, 46}}},
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'wave','x':4,'size':1},{'type':'wave',"
         "'y':6,'size':2,'offset':0.3}]}",
         "#101010",
         1,
         {{6, 6, 17, 18, 21},
          {18, 8, 202, 193, 76},
          {16, 11, 126, 140, 148},
          {5, 19, 233, 214, 40},
          {10, 20, 136, 147, 139},
          {19, 22, 235, 217, 44}}},
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'wave','x':10,'size':40}]}",
         "#101010",
         1,
         {{-10, 17, 240, 220, 40},
          {7, 7, 112, 130, 162},
          {17, 24, 16, 16, 16},
          {-17, 22, 40, 80, 230},
          {9, 23, 168, 170, 108},
          {-24, 6, 240, 220, 40}}},
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'wave','x':2,'size':2},"
         "{'type':'drop_shadow','x':3,'y':-3,'size':0,'color':'#ff00ff'}]}",
         "#101010",
         1,
         {{10, 24, 40, 80, 230},
          {16, 7, 48, 85, 223},
          {7, 9, 255, 255, 255},
          {16, 13, 232, 214, 47},
          {29, 26, 255, 0, 255},
          {17, 17, 173, 173, 104}}},
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'wave','x':4,'size':1},{'type':'ripple',"
         "'size':3,'radius':8,'repeat':2}]}",
         "#101010",
         1,
         {{26, 21, 40, 78, 224},
          {5, 21, 233, 214, 40},
          {17, 11, 136, 148, 138},
          {22, 13, 64, 97, 207},
          {21, 18, 192, 186, 86},
          {22, 17, 79, 107, 193}}},
    };
    check_scenes(*state, scenes, COUNT_OF(scenes));
}

static void ripples_match_the_client(void **state) {
    static const Sampled scenes[] = {
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'ripple','size':3,'radius':8,'falloff':1,"
         "'repeat':2}]}",
         "#101010",
         1,
         {{13, 8, 206, 196, 73},
          {11, 21, 138, 149, 136},
          {12, 18, 210, 199, 68},
          {20, 14, 186, 182, 91},
          {8, 16, 104, 96, 26},
          {14, 19, 74, 103, 198}}},
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'ripple','size':4,'radius':10,'falloff':1,"
         "'repeat':3,'flags':'WAVE_BOUNDED'}]}",
         "#101010",
         1,
         {{24, 19, 16, 16, 16},
          {8, 9, 248, 238, 153},
          {14, 11, 127, 141, 147},
          {10, 13, 117, 134, 157},
          {12, 15, 188, 184, 89},
          {23, 21, 53, 50, 22}}},
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'ripple','x':-6,'size':2,'radius':6,"
         "'repeat':2},{'type':'ripple','x':6,'y':4,'size':3,'radius':9,'repeat':3}]}",
         "#101010",
         1,
         {{15, 17, 40, 80, 230},
          {18, 7, 94, 118, 179},
          {7, 12, 173, 173, 104},
          {5, 14, 32, 60, 163},
          {17, 16, 140, 150, 135},
          {24, 18, 130, 143, 145}}},
        {"{'icon':'grid.dmi','layer':5,'filters':[{'type':'outline','size':1,'color':'#ff0000'},"
         "{'type':'ripple','size':3,'radius':8,'falloff':1,'repeat':2}]}",
         "#101010",
         1,
         {{5, 5, 135, 8, 8},
          {17, 9, 240, 220, 40},
          {16, 12, 84, 111, 188},
          {23, 15, 249, 86, 16},
          {23, 17, 189, 83, 77},
          {14, 20, 186, 182, 91}}},
    };
    check_scenes(*state, scenes, COUNT_OF(scenes));
}

static void bloom_matches_the_client(void **state) {
    static const Sampled scenes[] = {
        {"{'icon':'shape.dmi','layer':5,'filters':[{'type':'bloom','threshold':'#000000','size':2,"
         "'offset':0,'alpha':128}]}",
         "#101010",
         1,
         {{6, 12, 41, 39, 21},
          {10, 7, 57, 54, 27},
          {20, 7, 59, 56, 20},
          {26, 16, 43, 41, 19},
          {6, 15, 41, 39, 19},
          {25, 20, 49, 46, 19}}},
        {"{'icon':'shape.dmi','layer':5,'filters':[{'type':'bloom','threshold':'#000000','size':0,"
         "'offset':2,'alpha':255}]}",
         "#101010",
         1,
         {{6, 6, 72, 67, 22},
          {7, 25, 240, 220, 40},
          {14, 10, 243, 227, 87},
          {25, 19, 239, 219, 40},
          {12, 14, 244, 230, 105},
          {17, 6, 240, 220, 40}}},
        {"{'icon':'shape.dmi','layer':5,'filters':[{'type':'bloom','threshold':'#000000','size':4,"
         "'offset':0,'alpha':255}]}",
         "#101010",
         1,
         {{12, 3, 41, 39, 22},
          {21, 5, 61, 57, 21},
          {5, 9, 55, 52, 28},
          {7, 15, 113, 105, 39},
          {26, 19, 79, 73, 23},
          {23, 24, 74, 69, 22}}},
        {"{'icon':'shape.dmi','layer':5,'filters':[{'type':'bloom','threshold':'#808080','size':3,"
         "'offset':1,'alpha':255}]}",
         "#101010",
         1,
         {{11, 3, 41, 39, 20},
          {23, 5, 64, 59, 21},
          {27, 9, 65, 60, 21},
          {28, 14, 77, 71, 23},
          {26, 18, 127, 116, 28},
          {20, 24, 135, 125, 29}}},
        {"{'icon':'shape.dmi','layer':5,'filters':[{'type':'bloom','threshold':'#808080','size':3,"
         "'offset':1,'alpha':255},{'type':'outline','size':1,'color':'#ff0000'}]}",
         "#101010",
         1,
         {{9, 0, 42, 16, 14},
          {2, 4, 48, 17, 14},
          {25, 8, 250, 74, 13},
          {2, 15, 175, 19, 8},
          {31, 19, 117, 19, 11},
          {2, 26, 64, 17, 14}}},
    };
    check_scenes(*state, scenes, COUNT_OF(scenes));
}

static void groups_match_the_client(void **state) {
    static const Sampled scenes[] = {
        {"{'layer':3,'vis_contents':[{'layer':2,'appearance_flags':32,'icon':'blue.dmi',"
         "'overlays':[{'icon':'red.dmi','pixel_x':12}],'alpha':128,'blend_mode':2}]}",
         "#182030",
         2,
         {{8, 0, 44, 72, 148},
          {28, 0, 124, 52, 58},
          {40, -20, 24, 32, 48},
          {4, 12, 44, 72, 148},
          {16, 12, 124, 52, 58},
          {24, 12, 124, 52, 58}}},
        {"{'layer':3,'vis_contents':[{'layer':2,'appearance_flags':32,'icon':'blue.dmi',"
         "'overlays':[{'icon':'red.dmi','pixel_x':12}],'alpha':128,'blend_mode':4}]}",
         "#182030",
         2,
         {{8, 0, 14, 21, 43},
          {28, 0, 21, 18, 26},
          {40, -20, 24, 32, 48},
          {4, 12, 14, 21, 43},
          {16, 12, 21, 18, 26},
          {24, 12, 21, 18, 26}}},
        {"{'layer':3,'vis_contents':[{'layer':2,'appearance_flags':32,'icon':'blue.dmi',"
         "'overlays':[{'icon':'red.dmi','pixel_x':12,'appearance_flags':96,'alpha':128,"
         "'overlays':[{'icon':'green.dmi','pixel_y':12}]}],'alpha':128}]}",
         "#182030",
         2,
         {{8, 0, 32, 56, 124},
          {28, 0, 29, 92, 108},
          {12, -12, 23, 74, 51},
          {40, -20, 24, 32, 48},
          {16, 28, 74, 52, 98},
          {36, 28, 68, 34, 41}}},
        {"{'layer':3,'color':'#80c040','alpha':128,'blend_mode':2,'vis_contents':[{'layer':2,"
         "'appearance_flags':32,'icon':'blue.dmi','overlays':[{'icon':'red.dmi','pixel_x':12}],"
         "'color':[0,1,0,0,0,0,1,0,1,0,0,0,0,0,0,1,0.125,0,0,0]}]}",
         "#182030",
         2,
         {{8, 0, 82, 47, 58},
          {28, 0, 37, 108, 53},
          {40, -20, 24, 32, 48},
          {4, 12, 82, 47, 58},
          {16, 12, 37, 108, 53},
          {24, 12, 37, 108, 53}}},
        {"{'layer':3,'vis_contents':[{'layer':2,'appearance_flags':32,'icon':'blue.dmi',"
         "'overlays':[{'icon':'red.dmi','pixel_x':12,'appearance_flags':64}],"
         "'transform':[0,-1,0,1,0,0]}]}",
         "#182030",
         2,
         {{8, 0, 40, 80, 200},
          {28, 0, 200, 40, 20},
          {40, -20, 24, 32, 48},
          {4, 12, 40, 80, 200},
          {16, 12, 200, 40, 20},
          {24, 12, 200, 40, 20}}},
    };
    check_scenes(*state, scenes, COUNT_OF(scenes));
}

static void plane_masters_match_the_client(void **state) {
    static const Sampled scenes[] = {
        {"{'icon':'basis.dmi','plane':1,'layer':3,"
         "'color':[0.5,0.125,0,0,0,0.75,0.125,0,0.125,0,0.25,0,0.25,0.5,0.75,0,0,0,0,1]},{'plane':1,"
         "'appearance_flags':'PLANE_MASTER','filters':[{'type':'alpha','render_source':'*mask',"
         "'flags':0}]},{'icon':'basis.dmi','plane':3,'layer':3},{'plane':3,"
         "'appearance_flags':'PLANE_MASTER','render_target':'*mask'}",
         "#a07850",
         2,
         {{20, 24, 160, 120, 80},
          {12, 8, 124, 146, 80},
          {20, 8, 112, 92, 120},
          {28, 8, 64, 127, 191},
          {4, 24, 134, 113, 78},
          {12, 24, 130, 124, 96}}},
        {"{'icon':'basis.dmi','plane':1,'layer':3,"
         "'color':[0.5,0.125,0,0,0,0.75,0.125,0,0.125,0,0.25,0,0.25,0.5,0.75,0,0,0,0,1]},{'plane':1,"
         "'appearance_flags':'PLANE_MASTER','filters':[{'type':'alpha','render_source':'*missing',"
         "'flags':1}]}",
         "#a07850",
         2,
         {{20, 24, 0, 0, 0},
          {12, 8, 16, 223, 80},
          {20, 8, 64, 64, 160},
          {28, 8, 64, 127, 191},
          {4, 24, 55, 90, 71},
          {12, 24, 100, 128, 112}}},
        {"{'icon':'basis.dmi','plane':1,'layer':3,"
         "'color':[0.5,0.125,0,0,0,0.75,0.125,0,0.125,0,0.25,0,0.25,0.5,0.75,0,0,0,0,1]},{'plane':1,"
         "'appearance_flags':'PLANE_MASTER','filters':[{'type':'color',"
         "'color':[0,0,0,0.3333333,0,0,0,0.3333333,0,0,0,0.3333333,0,0,0,0,1,1,1,0]}]}",
         "#a07850",
         2,
         {{20, 24, 160, 120, 80},
          {12, 8, 199, 176, 153},
          {20, 8, 196, 171, 146},
          {28, 8, 207, 187, 167},
          {4, 24, 187, 158, 129},
          {12, 24, 202, 180, 158}}},
        {"{'layer':2,'vis_contents':[{'icon':'basis.dmi','plane':1,'layer':3,"
         "'color':[0.5,0.125,0,0,0,0.75,0.125,0,0.125,0,0.25,0,0.25,0.5,0.75,0,0,0,0,1]}]},"
         "{'plane':1,'appearance_flags':'PLANE_MASTER','blend_mode':4}",
         "#a07850",
         2,
         {{20, 24, 0, 0, 0},
          {12, 8, 10, 105, 25},
          {20, 8, 40, 30, 50},
          {28, 8, 40, 60, 60},
          {4, 24, 35, 42, 22},
          {12, 24, 63, 60, 35}}},
    };
    check_scenes(*state, scenes, COUNT_OF(scenes));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEASURED_TEST(waves_match_the_client),         MEASURED_TEST(ripples_match_the_client),
        MEASURED_TEST(bloom_matches_the_client),       MEASURED_TEST(groups_match_the_client),
        MEASURED_TEST(plane_masters_match_the_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
