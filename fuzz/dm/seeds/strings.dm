/obj/note
	a = "\improper one [1 + 2] \"two\" [pick("x", "y")] \
		three"
	b = {"long "quoted"
text"} + @"raw\" + @{"raw
long"} + @(END)xEND
	c = 'icons/a.dmi'; d = null
