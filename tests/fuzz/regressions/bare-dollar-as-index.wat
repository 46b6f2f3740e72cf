(global $g (mut i32) (i32.const 0)) (func global.set $)
