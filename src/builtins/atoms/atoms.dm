// The vars of atoms, images and filters. atom_vars.h lists those that C looks after.

// animate.c keeps this.
/var/__last_animated

// What atoms and images both have.
#define __SHARED_VARS \
	var/icon/icon; var/icon_state; var/dir = SOUTH; var/plane = FLOAT_PLANE; \
	var/color; var/alpha = 255; var/blend_mode = 0; var/appearance_flags = 0; var/matrix/transform; \
	var/list/overlays; var/list/underlays; var/list/filters; var/tmp/list/verbs; \
	var/pixel_x = 0; var/pixel_y = 0; var/pixel_w = 0; var/pixel_z = 0; var/icon_w = 0; var/icon_z = 0; \
	var/name; var/desc; var/suffix; var/text; var/gender = NEUTER; \
	var/render_source; var/render_target; var/vis_flags = 0; var/invisibility = 0; var/override = 0; \
	var/maptext; var/maptext_x = 0; var/maptext_y = 0; var/maptext_width = 32; var/maptext_height = 32; \
	var/density = 0; var/opacity = 0; var/luminosity = 0; var/infra_luminosity = 0; \
	var/screen_loc; var/glide_size = 0; var/animate_movement = 1; \
	var/mouse_opacity = 1; var/mouse_drop_zone = 0; \
	var/mouse_over_pointer; var/mouse_drag_pointer; var/mouse_drop_pointer; \
	var/tmp/appearance; var/tmp/list/vis_contents; var/list/contents; \
	var/tmp/atom/loc; var/tmp/x = 0; var/tmp/y = 0; var/tmp/z = 0; \
	var/__has_own_dir; var/__origin; var/__animation

/atom
	__SHARED_VARS
	var/layer = TURF_LAYER
	var/tmp/pixloc/pixloc
	var/tmp/list/vis_locs
	var/__viewer_ids

/image
	__SHARED_VARS
	var/layer = FLOAT_LAYER

#undef __SHARED_VARS

/mutable_appearance
	parent_type = /image

/atom/movable
	layer = OBJ_LAYER
	var/particles/particles
	var/step_x = 0
	var/step_y = 0
	var/step_size = 32
	var/pixel_step_size
	var/bound_x = 0
	var/bound_y = 0
	var/bound_width = 32
	var/bound_height = 32
	var/bounds
	var/tmp/list/locs
	var/__walks = 0

/area
	layer = AREA_LAYER
	var/__listing

/mob
	layer = MOB_LAYER
	density = 1
	var/key
	var/tmp/ckey
	var/tmp/client/client
	var/list/group = list()
	var/sight = 0
	var/see_in_dark = 2
	var/see_infrared = 0
	var/see_invisible = 0

// Only a client would call these.
/atom/proc/Click(location, control, params)
/atom/proc/DblClick(location, control, params)
/atom/proc/MouseDown(location, control, params)
/atom/proc/MouseUp(location, control, params)
/atom/proc/MouseEntered(location, control, params)
/atom/proc/MouseExited(location, control, params)
/atom/proc/MouseMove(location, control, params)
/atom/proc/MouseWheel(delta_x, delta_y, location, control, params)
/atom/proc/MouseDrag(over_object, src_location, over_location, src_control, over_control, params)
/atom/proc/MouseDrop(over_object, src_location, over_location, src_control, over_control, params)
/atom/proc/Stat()
/mob/proc/Login()
/mob/proc/Logout()

/dm_filter
	var/name
	var/x
	var/y
	var/size
	var/offset
	var/color
	var/alpha
	var/flags
	var/repeat
	var/falloff
	var/radius
	var/space
	var/icon
	var/render_source
	var/threshold
	var/density
	var/factor
	var/transform
	var/blend_mode
	var/__kind
	var/__owner

// They keep their vars, and are not drawn.
/particles
	var/width = 100
	var/height = 100
	var/count = 100
	var/spawning = 1
	var/bound1
	var/bound2
	var/gravity
	var/list/gradient
	var/transform
	var/lifespan
	var/fade
	var/fadein
	var/icon
	var/icon_state
	var/color
	var/color_change
	var/position
	var/velocity
	var/scale
	var/grow
	var/rotation
	var/spin
	var/friction
	var/drift
