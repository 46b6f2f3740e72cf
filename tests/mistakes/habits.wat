;; Habits from other languages and older texts.
;;--- C comments, with parentheses and quotes in them
(module
  // the entry point (see "main" ;;! ;;
  (func $main
    /* nothing ;;! (;
       to do */
    (nop)))
;;--- Lua comments
(module
  -- adds one ;;! ;;
  (func $f (result i32)
    i32.const 1 -- the answer ;;! ;;
  ))
;;--- semicolons after statements
(module
  (func $f (result i32)
    i32.const 1; ;;! stray
  ))
;;--- commas between types
(module
  (func $f (param i32, i32, f32))) ;;! ','
;;--- C types
(module
  (func $f (param $n int) (result i32) ;;! i32
    (local $x double) ;;! f64
    (local.get $n)))
;;--- function
(module
  (function $f (result i32) (i32.const 1)) ;;! func
  (export "f" (func $f)))
;;--- single quotes
(module
  (func (export 'run'))) ;;! double quotes
;;--- unquoted export
(module
  (func $run)
  (export run (func $run))) ;;! double quotes
;;--- export without its kind
(module
  (func $run)
  (export "run" $run)) ;;! (func
;;--- names without dollars where they are defined
(module
  (func add (param $a i32) (result i32) ;;! $add
    (local sum i32) ;;! $sum
    (local.set $sum (local.get $a))
    (local.get $sum))
  (export "add" (func $add)))
;;--- a float suffix, and a bare fraction
(module
  (global f32 (f32.const 1.5f)) ;;! '1.5'
  (global f64 (f64.const .25))) ;;! '0.25'
;;--- a fraction in an integer
(module
  (func (result i32) (i32.const 2.5))) ;;! fraction
;;--- true
(module
  (func (result i32) (i32.const true))) ;;! '1'
;;--- a character literal
(module
  (func (result i32) (i32.const 'a'))) ;;! 97
;;--- bare numbers as operands
(module
  (func (param $x i64) (result i64)
    (i64.add (local.get $x) 1))) ;;! (i64.const 1)
;;--- two bare numbers
(module
  (func (result i32)
    (i32.add 1 2))) ;;! (i32.const 1)
;;--- modulo and not-equal
(module
  (func (param i32) (result i32)
    (i32.mod (local.get 0) (i32.const 2))) ;;! i32.rem_s
  (func (param i32) (result i32)
    (i32.neq (local.get 0) (i32.const 2)))) ;;! i32.ne
;;--- a sign on a float comparison
(module
  (func (param f32) (result i32)
    (f32.lt_s (local.get 0) (f32.const 0)))) ;;! 'f32.lt'
;;--- an untyped operator
(module
  (func (result i32)
    i32.const 1
    i32.const 2
    add)) ;;! i32.add
;;--- break and endif
(module
  (func (param i32)
    block $out
      local.get 0
      if
        break $out ;;! 'br'
      endif ;;! 'end'
    end))
;;--- upper case
(module
  (func (param $x I32) (result i32) ;;! i32
    (Local.get $x))) ;;! local.get
;;--- an underscore for the dot
(module
  (func (param i32) (result i32)
    local_get 0)) ;;! local.get
;;--- old names
(module
  (memory 1)
  (table 1 anyfunc) ;;! funcref
  (func (param i64) (result i32)
    (drop (grow_memory (i32.const 1))) ;;! memory.grow
    (drop (current_memory)) ;;! memory.size
    (drop (i64.extend_u/i32 (i32.const 1))) ;;! i64.extend_i32_u
    (i32.wrap/i64 (local.get 0)))) ;;! i32.wrap_i64
;;--- a bare block type
(module
  (func (result i32)
    (block i32 (i32.const 1)))) ;;! (result i32)
;;--- a C escape
(module
  (memory 1)
  (data (i32.const 0) "a\x41\x42") ;;! hexadecimal
  (data (i32.const 8) "end\0")) ;;! hexadecimal
;;--- spaces around the equals sign
(module
  (memory 1)
  (func (result i32)
    (i32.load offset = 4 (i32.const 0)))) ;;! offset=
;;--- mut without parentheses
(module
  (global $g mut i32 (i32.const 0)) ;;! (mut
  (func (global.set $g (i32.const 1))))
;;--- a bare initial value
(module
  (global $g i32 42) ;;! i32.const 42
  (func (result i32) (global.get $g)))
;;--- a bare data offset
(module
  (memory 1)
  (data 16 "hi")) ;;! (i32.const
;;--- a call without call
(module
  (func $twice (param i32) (result i32) (local.get 0))
  (func (result i32)
    ($twice (i32.const 2)))) ;;! call $twice
;;--- a local with an initial value
(module
  (func
    (local $i i32 (i32.const 0)) ;;! local.set
    (local.set $i (i32.const 1))))
;;--- two names in one param
(module
  (func (param $a i32 $b i32) (result i32) ;;! one
    (i32.add (local.get $a) (local.get $b))))
;;--- a named result
(module
  (func (result $r i32) (i32.const 1))) ;;! names
;;--- type before name
(module
  (func (param i32 $a) (result i32) ;;! name
    (local.get $a)))
;;--- void
(module
  (func $f (result void) (nop)) ;;! void
  (func (call $f)))
;;--- a no-break space
(module
  (func (result i32) (i32.const 1))) ;;! no-break space
;;--- a thousands separator
(module
  (func (result i32) (i32.const 1,000,000))) ;;! '_'
;;--- a name after the export
(module
  (func (export "one") $one (result i32) (i32.const 1)) ;;! right after 'func'
  (func (drop (call $one))))
;;--- two names for one type
(module
  (func (local $a $b i32) ;;! $b
    (local.set $a (local.get $b))))
;;--- an immediate after the operand
(module
  (func (local $i i32)
    (loop $again (br_if (local.get $i) $again)))) ;;! label
;;--- an export's parts the other way round
(module
  (func $f)
  (export (func $f) "f")) ;;! double quotes
;;--- a start function written like an export
(module
  (func $f)
  (start (func $f))) ;;! function
;;--- a function inside a function
(module
  (func $outer
    (func $inner (nop)) ;;! do not nest
    (nop)))
;;--- the halves of a name the other way round, and half a conversion
(module
  (func (param i32) (result i64)
    (i64.extend ;;! i64.extend_i32_s
      (get.local 0)))) ;;! local.get
