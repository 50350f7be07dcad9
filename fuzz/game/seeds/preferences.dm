/datum/preference/numeric/lean{savefile_key = "lean"; minimum = 0; maximum = 9; usual = 0}
/datum/preference/choiced/tune{savefile_key = "tune"; cached_values = list("Hum", 2)}
