#include "support/random_look.h"

static const char *const plain_vars[] = {
    "'icon':'a.dmi'",
    "'icon':'b\\\\c.dmi'",
    "'icon_state':''",
    "'icon_state':'\\u00e9\\n\\''",
    "'dir':'EAST'",
    "'plane':13",
    "'plane':-32766",
    "'appearance_flags':'KEEP_TOGETHER|PIXEL_SCALE'",
    "'blend_mode':2",
    "'color':'#abc'",
    "'color':'#10203040'",
    "'color':['#f008',null,'#123']",
    "'color':[0.3,0,0,0,0.6,0,0,0,1]",
    "'color':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,0.5]",
    "'alpha':127.6",
    "'alpha':-20",
    "'pixel_x':-0.0",
    "'render_target':'*x'",
    "'render_source':'*x'",
    "'maptext':'<b>hi</b>'",
    "'particles':{'count':[1.5,null]}",
    "'verbs':['say','me']",
    "'name':''",
    "'density':true",
    "'screen_loc':'1,1'",
    "'mouse_over_pointer':1",
    "'invisibility':101",
    "'vis_flags':4",
    "'emissive_plane':-7",
    "'icon':null",
};

static const char *const number_vars[] = {"layer",  "pixel_y",       "pixel_w",
                                          "icon_z", "maptext_width", "glide_size"};

static const char *const filters[] = {
    "'alpha','icon':'m.dmi','icon_state':'','flags':1",
    "'displace','size':2.5,'render_source':'*x'",
    "'color','color':'#ff000080','space':2",
    "'layer','transform':[2,0,0,0,2,0.1],'blend_mode':4",
    "'outline','color':'#12345678'",
    "'drop_shadow','x':0",
    "'blur','name':'soft'",
    "'bloom','threshold':'#333','alpha':99",
    "'motion_blur','y':3",
    "'angular_blur'",
    "'radial_blur','size':0.02",
    "'rays','threshold':0.1,'factor':1",
    "'ripple','radius':9",
    "'wave','x':4,'offset':0.3",
};

static const char *const step_arguments[] = {
    "'time':0.5",
    "'time':3,'loop':-1",
    "'time':2,'easing':'BACK_EASING|EASE_IN'",
    "'delay':-1,'time':4,'space':2",
    "'time':1,'flags':'ANIMATION_RELATIVE'",
    "'time':2,'flags':'ANIMATION_PARALLEL'",
    "'tag':'t','time':1",
};

static void write_look(Buffer *out, Random *random, int depth);

static void write_numbers(Buffer *out, Random *random, const char *var, int count) {
    buffer_print(out, "'%s':[", var);
    for (int i = 0; i < count; i++) {
        buffer_print(out, "%s%.17g", i ? "," : "", random_real(random, -2, 2));
    }
    buffer_append_text(out, "]");
}

static void write_leaf_var(Buffer *out, Random *random) {
    int kind = random_int(random, 0, 9);
    if (kind <= 1) {
        write_numbers(out, random, kind ? "color" : "transform", kind ? 20 : 6);
    } else if (kind == 2) {
        buffer_print(out, "'%s':", RANDOM_ITEM(random, number_vars));
        buffer_print(out, "%.17g", random_real(random, -40, 40));
    } else if (kind == 3) {
        buffer_print(out, "'filters':[{'type':%s},", RANDOM_ITEM(random, filters));
        buffer_print(out, "{'type':%s}]", RANDOM_ITEM(random, filters));
    } else {
        buffer_append_text(out, RANDOM_ITEM(random, plain_vars));
    }
}

static void write_step(Buffer *out, Random *random, int depth) {
    buffer_print(out, "{%s,", RANDOM_ITEM(random, step_arguments));
    if (random_one_in(random, 3)) {
        buffer_append_text(out, "'appearance':");
        write_look(out, random, depth);
        buffer_append_text(out, ",");
    }
    write_leaf_var(out, random);
    buffer_append_text(out, "}");
}

static void write_branch_var(Buffer *out, Random *random, int depth) {
    static const char *const lists[] = {"animate", "overlays", "underlays", "vis_contents"};
    int kind = random_int(random, 0, COUNT_OF(lists));
    if (kind == COUNT_OF(lists)) {
        buffer_append_text(out, "'facings':{'east':");
        write_look(out, random, depth);
        buffer_append_text(out, "}");
        return;
    }
    buffer_print(out, "'%s':[", lists[kind]);
    for (int left = random_int(random, 1, 3); left > 0; left--) {
        (kind == 0 ? write_step : write_look)(out, random, depth);
        buffer_append_text(out, left > 1 ? "," : "]");
    }
}

static void write_look(Buffer *out, Random *random, int depth) {
    buffer_append_text(out, "{");
    for (int left = random_int(random, 1, 6); left > 0; left--) {
        if (depth > 0 && random_one_in(random, 3)) {
            write_branch_var(out, random, depth - 1);
        } else {
            write_leaf_var(out, random);
        }
        buffer_append_text(out, left > 1 ? "," : "}");
    }
}

char *random_look_json(Fixture *fixture, Random *random, int depth) {
    Buffer text = {0};
    write_look(&text, random, depth);
    require(buffer_finish(&text, NULL));
    char *json = json_of(fixture, "%s", text.data);
    buffer_free(&text);
    return json;
}
