// Atoms and images.

/atom
	var/name
	var/desc
	var/suffix
	var/text
	var/gender = NEUTER
	var/icon/icon
	var/icon_state
	var/dir = SOUTH
	var/layer = TURF_LAYER
	var/plane = 0
	var/alpha = 255
	var/color
	var/blend_mode = 0
	var/appearance_flags = 0
	var/matrix/transform
	var/pixel_x = 0
	var/pixel_y = 0
	var/pixel_w = 0
	var/pixel_z = 0
	var/icon_w = 0
	var/icon_z = 0
	var/list/overlays
	var/list/underlays
	var/list/filters
	var/list/verbs
	var/list/vis_contents
	var/vis_flags = 0
	var/invisibility = 0
	var/infra_luminosity = 0
	var/luminosity = 0
	var/opacity = 0
	var/density = 0
	var/maptext
	var/maptext_x = 0
	var/maptext_y = 0
	var/maptext_width = 32
	var/maptext_height = 32
	var/mouse_opacity = 1
	var/mouse_over_pointer
	var/mouse_drag_pointer
	var/mouse_drop_pointer
	var/mouse_drop_zone = 0
	var/render_source
	var/render_target
	var/override = 0
	var/tmp/appearance
	var/tmp/atom/loc
	var/tmp/x
	var/tmp/y
	var/tmp/z
	var/tmp/pixloc/pixloc
	var/list/contents
	var/tmp/list/vis_locs

/atom/movable
	var/animate_movement = 1
	var/glide_size = 0
	var/screen_loc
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

/obj
	layer = OBJ_LAYER
/turf
/area
	layer = AREA_LAYER
/mob
	layer = MOB_LAYER
	density = 1
	var/key
	var/tmp/ckey
	var/tmp/client/client
	var/list/group
	var/sight = 0
	var/see_in_dark = 2
	var/see_infrared = 0
	var/see_invisible = 0

/image
	var/name
	var/desc
	var/suffix
	var/text
	var/gender = NEUTER
	var/icon/icon
	var/icon_state
	var/dir = SOUTH
	var/layer = FLOAT_LAYER
	var/plane = 0
	var/alpha = 255
	var/color
	var/blend_mode = 0
	var/appearance_flags = 0
	var/matrix/transform
	var/pixel_x = 0
	var/pixel_y = 0
	var/pixel_w = 0
	var/pixel_z = 0
	var/icon_w = 0
	var/icon_z = 0
	var/list/overlays
	var/list/underlays
	var/list/filters
	var/list/verbs
	var/list/vis_contents
	var/vis_flags = 0
	var/invisibility = 0
	var/infra_luminosity = 0
	var/luminosity = 0
	var/opacity = 0
	var/density = 0
	var/maptext
	var/maptext_x = 0
	var/maptext_y = 0
	var/maptext_width = 32
	var/maptext_height = 32
	var/mouse_opacity = 1
	var/mouse_over_pointer
	var/mouse_drag_pointer
	var/mouse_drop_pointer
	var/mouse_drop_zone = 0
	var/render_source
	var/render_target
	var/override = 0
	var/tmp/appearance
	var/tmp/atom/loc
	var/tmp/x
	var/tmp/y
	var/tmp/z
	var/tmp/pixloc/pixloc
	var/screen_loc
	var/glide_size
	var/animate_movement
	var/list/contents

/mutable_appearance
	parent_type = /image

/world
	var/maxx = 0
	var/maxy = 0
	var/maxz = 0
	var/turf = /turf
	var/area = /area
	var/mob = /mob
	var/list/contents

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

/pixloc
	var/x
	var/y
	var/z
	var/turf/loc
	var/step_x
	var/step_y

/particles
	var/width
	var/height
	var/count
	var/spawning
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
/atom/proc/Enter(O, oldloc)
/atom/proc/Entered(Obj, OldLoc)
/atom/proc/Exit(O, newloc)
/atom/proc/Exited(Obj, newloc)
/atom/proc/Cross(O)
/atom/proc/Crossed(O)
/atom/proc/Uncross(O)
/atom/proc/Uncrossed(O)
/atom/movable/proc/Move(NewLoc, Dir, step_x, step_y)
/atom/movable/proc/Bump(Obstacle)
/mob/proc/Login()
/mob/proc/Logout()
/proc/image()
/proc/filter()
/proc/animate()
/proc/locate()
/proc/isloc()
/proc/isarea()
/proc/isturf()
/proc/isobj()
/proc/ismob()
/proc/ismovable()
/proc/block()
/proc/get_step()
/proc/get_dir()
/proc/get_dist()
/proc/range()
/proc/orange()
/proc/view()
/proc/oview()
/proc/viewers()
/proc/oviewers()
/proc/hearers()
/proc/ohearers()
/proc/step()
/proc/step_to()
/proc/step_towards()
/proc/step_away()
/proc/step_rand()
/proc/get_step_to()
/proc/get_step_towards()
/proc/get_step_away()
/proc/get_step_rand()
/proc/get_steps_to()
/proc/walk()
/proc/walk_to()
/proc/walk_towards()
/proc/walk_away()
/proc/walk_rand()
/proc/bounds()
/proc/obounds()
/proc/bounds_dist()
/proc/bound_pixloc()
/proc/pixloc()
/proc/noise_hash()
