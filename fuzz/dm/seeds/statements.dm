/datum/a
	var/static/list/s[2]
	var/const/C = 1
	var/datum/a/next = new
	proc/f(a = 1, datum/a/b as mob in world, ...)
		set waitfor = 0
		var/static/n = C + 1
		outer:
			for(var/datum/a/x as text in args)
				for(var/i in 1 to 3 step 2)
					if(i) continue outer
					else if(a) break
		for(var/k, v in s) do { goto outer } while(k)
		for(var/i = 0; i < 2; i++) world << "[i]\s \ref[src]"
		switch(a)
			if(1, 2 to 3) del b
			else throw ..()
		try
			spawn(1) s[1] >> .
		catch(var/e)
			return .(e = e)
