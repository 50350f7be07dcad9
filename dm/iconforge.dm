// Redefines all of rust-g's iconforge macros to call Likeness. They must change together, since job ids and
// greyscale configs belong to the library that made them.

#ifdef rustg_iconforge_generate
#undef rustg_iconforge_generate
#endif
#define rustg_iconforge_generate(folder, name, sprites, hash_icons, generate_dmi, flatten) likeness_log_lost_sprites(LIKENESS_CALL("iconforge_generate")(folder, name, sprites, "[hash_icons]", "[generate_dmi]", "[flatten]"))

#ifdef rustg_iconforge_generate_async
#undef rustg_iconforge_generate_async
#endif
#define rustg_iconforge_generate_async(folder, name, sprites, hash_icons, generate_dmi, flatten) LIKENESS_CALL("iconforge_generate_async")(folder, name, sprites, "[hash_icons]", "[generate_dmi]", "[flatten]")

#ifdef rustg_iconforge_generate_headless
#undef rustg_iconforge_generate_headless
#endif
#define rustg_iconforge_generate_headless(path, sprites, flatten) json_decode(likeness_log_lost_sprites(LIKENESS_CALL("iconforge_generate_headless")(path, sprites, "[flatten]")))

#ifdef rustg_iconforge_cache_valid
#undef rustg_iconforge_cache_valid
#endif
#define rustg_iconforge_cache_valid(sprites_hash, dmi_hashes, sprites) LIKENESS_CALL("iconforge_cache_valid")(sprites_hash, dmi_hashes, sprites)

#ifdef rustg_iconforge_cache_valid_async
#undef rustg_iconforge_cache_valid_async
#endif
#define rustg_iconforge_cache_valid_async(sprites_hash, dmi_hashes, sprites) LIKENESS_CALL("iconforge_cache_valid_async")(sprites_hash, dmi_hashes, sprites)

#ifdef rustg_iconforge_load_gags_config
#undef rustg_iconforge_load_gags_config
#endif
#define rustg_iconforge_load_gags_config(config_id, config_json, dmi_path) LIKENESS_CALL("iconforge_load_gags_config")("[config_id]", config_json, dmi_path)

#ifdef rustg_iconforge_load_gags_config_async
#undef rustg_iconforge_load_gags_config_async
#endif
#define rustg_iconforge_load_gags_config_async(config_id, config_json, dmi_path) LIKENESS_CALL("iconforge_load_gags_config_async")("[config_id]", config_json, dmi_path)

#ifdef rustg_iconforge_gags
#undef rustg_iconforge_gags
#endif
#define rustg_iconforge_gags(config_id, colors, output_path) LIKENESS_CALL("iconforge_gags")("[config_id]", colors, output_path)

#ifdef rustg_iconforge_gags_async
#undef rustg_iconforge_gags_async
#endif
#define rustg_iconforge_gags_async(config_id, colors, output_path) LIKENESS_CALL("iconforge_gags_async")("[config_id]", colors, output_path)

#ifdef rustg_iconforge_check
#undef rustg_iconforge_check
#endif
#define rustg_iconforge_check(job_id) likeness_log_lost_sprites(LIKENESS_CALL("iconforge_check")("[job_id]"))

#ifdef rustg_iconforge_cleanup
#undef rustg_iconforge_cleanup
#endif
#define rustg_iconforge_cleanup LIKENESS_CALL("iconforge_cleanup")

/// Names each sprite that a sheet lacks, and returns the reply as it came. The game does not look for them.
/proc/likeness_log_lost_sprites(reply)
	if(copytext(reply, 1, 2) == "{" && findtextEx(reply, "\"warnings\":"))
		var/list/sheet = json_decode(reply)
		for(var/warning in sheet["warnings"])
			likeness_log("left out of a sheet: [warning]")
	return reply
