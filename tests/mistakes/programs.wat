;; Slips in whole programs: those that show in several places, and those that only look related.
;;--- a forgotten parameter, with two callers
(module
  (func $area (param $w i32) (result i32)
    (i32.mul (local.get $w) (local.get $h))) ;;! $h
  (func (export "a") (result i32) (call $area (i32.const 2) (i32.const 3)))
  (func (export "b") (result i32) (call $area (i32.const 4) (i32.const 5))))
;;--- a deleted flat block row
(module
  (func $count (param $n i32)
    block $done
        local.get $n ;;! block
        i32.eqz
        br_if $done
        br $again
      end
    end))
;;--- local.set for local.get
(module
  (func $twice (param $n i32) (result i32)
    local.set $n ;;! local.set
    i32.const 2
    i32.mul))
;;--- a text that is cut off
(module
  (func $main (result i32)
    (call $helper
      (i32.add (i32.const 1) (i32.co ;;! cut
;;--- a local misused twice, in different ways
(module
  (func (param $x i32) (local $y i64)
    (local.set $y (local.get $x)) ;;! i64
    (drop (f32.neg (local.get $y))))) ;;! f32
;;--- a result declared with the wrong type, and its callers
(module
  (func $size (result i64)
    (i32.const 4)) ;;! i64
  (func (result i32) (i32.add (call $size) (i32.const 1))))
;;--- a copied function that kept its name
(module
  (func $min (param i32 i32) (result i32)
    (select (local.get 0) (local.get 1) (i32.lt_s (local.get 0) (local.get 1))))
  (func $min (param i32 i32) (result i32) ;;! $min
    (select (local.get 0) (local.get 1) (i32.gt_s (local.get 0) (local.get 1))))
  (export "min" (func $min))
  (export "max" (func $max))) ;;! $max
;;--- a Markdown fence
```wat ;;! fence
(module
  (func (export "f") (result i32) (i32.const 1)))
```
;;--- a sine
(module
  (func (param $x f64) (result f64)
    (f64.mul (f64.sin (local.get $x)) (f64.const 2)))) ;;! import
;;--- a tag in catch_all
(module
  (tag $e)
  (func
    (block $h
      (try_table (catch_all $e $h) ;;! tag
        (throw $e)))))
;;--- two callers that each forget an argument
(module
  (import "env" "log" (func $log (param i32 i32)))
  (func $a
    (call $log (i32.const 1))) ;;! $log
  (func $b
    (call $log (i32.const 2)))) ;;! $log
;;--- two functions that each misuse one global
(module
  (global $seed (mut i64) (i64.const 1))
  (func $low (result i32)
    (i32.and (global.get $seed) (i32.const 255))) ;;! i64
  (func $mix (param $x i64)
    (global.set $seed (i64.xor (global.get $seed) (local.get $x))))
  (func $high (result i32)
    (i32.shr_u (global.get $seed) (i32.const 8)))) ;;! i64
;;--- an unknown local and an unrelated extra argument
(module
  (func $inc (param $n i32) (result i32)
    (i32.add (local.get $n) (global.get $step))) ;;! $step
  (func (result i32)
    (call $inc (i32.const 1) (i32.const 2)))) ;;! given 2
;;--- a duplicate and an unrelated unknown function
(module
  (func $init)
  (func $init) ;;! $init
  (func $run
    (call $print_string))) ;;! $print_string
;;--- wasi hello with three slips
(module
    (import "wasi_snapshot_preview1" "fd_write"
        (func $fd_write (param i32 i32 i32 i32) (result i32)))
    (memory 1)
    (export "memory" (memory 0))
    (data (i32.const 8) "hello world\n")
    (func $main (export "_start")
        (i32.store (i32.const 0) (i32.const 8))
        (i32.stor (i32.const 4) (i32.const 12)) ;;! i32.store
        (call $fd_wirte ;;! $fd_write
            (i32.const 1)
            (i32.const 0)
            (i32.const 1)
            (i32.const 20)
        )
        drop
        (i64.store (i32.const 0) (i32.const 1)) ;;! i64
    )
)
;;--- a flat gcd with a lost operand
(module
  (func $gcd (param $a i32) (param $b i32) (result i32)
    (local $t i32)
    block $exit
      loop $top
        local.get $b
        i32.eqz
        br_if $exit
        local.get $a
        i32.rem_u ;;! i32.rem_u
        local.set $t
        local.get $b
        local.set $a
        local.get $t
        local.set $b
        br $top
      end
    end
    local.get $a))
;;--- a table call without its type
(module
  (type $bin (func (param i32 i32) (result i32)))
  (table 2 funcref)
  (func $apply (param $op i32) (result i32)
    (call_indirect (type $binary) ;;! $binary
      (i32.const 1) (i32.const 2) (local.get $op)))
  (elem (i32.const 0) $apply $aply)) ;;! $apply
;;--- a store with swapped operands and a lost drop
(module
  (memory 1)
  (func $put (param $at i32) (param $v f64)
    (f64.store (local.get $v) (local.get $at)) ;;! f64
    (memory.grow (i32.const 1)))) ;;! drop
;;--- a loop that yields nothing
(module
  (func $sum (param $n i32) (result i32)
    (local $s i32)
    (loop $l
      (local.set $s (i32.add (local.get $s) (local.get $n)))
      (br_if $l (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))) ;;! i32
;;--- a nullable reference for one that is not
(module
  (type $node (struct (field $next (ref null $node))))
  (func $use (param (ref $node)))
  (func (param $n (ref $node))
    (call $use (struct.get $node $next (local.get $n))) ;;! null
    (struct.set $node $next (local.get $n) (ref.null $node)))) ;;! mut
;;--- a packed field read without a sign
(module
  (type $bytes (array (mut i8)))
  (func (param $b (ref $bytes)) (result i32)
    (i32.add
      (array.get $bytes (local.get $b) (i32.const 0)) ;;! array.get_
      (array.length (local.get $b))))) ;;! array.len
;;--- a hash comment and a hex literal in upper case
(module
  # the mask ;;! ;;
  (global $mask i32 (i32.const 0XFF)) ;;! 0x
  (func (result i32) (global.get $mask)))
;;--- a lost paren in a select and a later type error
(module
  (func $abs (param $x i32) (result i32)
    (select
      (i32.sub (i32.const 0) (local.get $x) ;;! )
      (local.get $x)
      (i32.lt_s (local.get $x) (i32.const 0))))
  (func $half (param $x f32) (result f32)
    (f32.div (local.get $x) (i32.const 2)))) ;;! f32
;;--- br_table with a misspelt label and mixed arity
(module
  (func (param $k i32) (result i32)
    (block $two
      (block $one
        (block $zero
          (br_table $zero $oen $two (local.get $k))) ;;! $one
        (return (i32.const 10)))
      (return (i64.const 11))) ;;! i64
    (i32.const 12)))
;;--- a global with a call in its initial value
(module
  (func $f (result i32) (i32.const 1))
  (global $g i32 (call $f)) ;;! constant
  (global $h (mut f32) (f64.const 0)) ;;! f32
  (start $f)) ;;! start
;;--- limits the wrong way round, and an export twice
(module
  (memory $m 10 2) ;;! maximum
  (func $f (export "run"))
  (func $g (export "run"))) ;;! run
;;--- flat if with a lost else value
(module
  (func (param $c i32) (result i32)
    local.get $c
    if (result i32)
      i32.const 1
    else
      nop
    end ;;! i32
    i32.const 2
    i32.add))
;;--- a flat if without its condition
(module
  (func (param $c i32) (local $r i32)
    if ;;! i32
      i32.const 1
      local.set $r
    end
    local.get $r
    local.set $q)) ;;! $q
;;--- an import without its func
(module
  (import "console" "log" (param i32)) ;;! func
  (func (export "f") (result i32)
    (i32.const 1.5))) ;;! integer
;;--- a parameter of the wrong type, and its callers
(module
  (func $root (param $x i32) (result f32)
    (f32.sqrt (local.get $x))) ;;! f32
  (func (result f32)
    (f32.add (call $root (f32.const 2)) (call $root (f32.const 3)))))
;;--- memory instructions with a forgotten operand
(module
  (memory 1)
  (data $d "abc")
  (func
    (memory.copy (i32.const 0) (i32.const 8)) ;;! memory.copy
    (memory.init $d (i32.const 0) (i32.const 0) (i32.const 3))
    (memory.fill (i32.const 0) (i32.const 0) (i64.const 3)) ;;! i64
    (data.drop $e))) ;;! $e
;;--- a vector constant with three lanes
(module
  (func (result v128)
    (i32x4.add
      (v128.const i32x4 1 2 3) ;;! 4
      (i32x4.splat (f32.const 1))))) ;;! f32
;;--- a lost dollar on a label and a call
(module
  (func $tick)
  (func
    (loop $forever
      (call tick) ;;! $tick
      (br forever)))) ;;! $forever
;;--- a tail call with another result
(module
  (func $f (result i64) (i64.const 0))
  (func $g (result i32)
    (return_call $f)) ;;! i64
  (func $h (param i32) (result i32)
    (local.get 0) (local.get 0))) ;;! i32
;;--- memory64 with 32-bit addresses in two functions
(module
  (memory i64 1)
  (func (result i32) (i32.load (i32.const 0))) ;;! i64
  (func (param $v i32) (i32.store8 (i64.const 0) (local.get $w)))) ;;! $w
;;--- a space inside a name
(module
  (func $add numbers (param $a i32) (param $b i32) (result i32) ;;! numbers
    (i32.add (local.get $a) (local.get $b))))
;;--- a missing space before the name
(module
  (func (param $a i32) (result i32)
    local.get$a ;;! space
    i32.const1 ;;! i32.const
    i32.add))
;;--- module twice
(module
  (func $a))
(module ;;! module
  (func $b))
;;--- a lost loop row among folded statements
(module
  (func (param $n i32)
    (block $out
        (br_if $out (i32.eqz (local.get $n)))
        (local.set $n (i32.sub (local.get $n) (i32.const 1)))
        (br $again)))) ;;! $again
;;--- an unknown local, and a caller that ignores the result
(module
  (func $next (param $n i32) (result i32)
    (i32.add (local.get $n) (local.get $stride))) ;;! $stride
  (func
    (call $next (i32.const 1)))) ;;! drop
;;--- a struct with a forgotten field
(module
  (type $box (struct (field $width f32)))
  (func $new (result (ref $box))
    (struct.new $box (f32.const 0) (f32.const 0)))
  (func $depth (param $b (ref $box)) (result f32)
    (struct.get $box $colour (local.get $b)))) ;;! $colour
;;--- a forgotten list of parameters
(module
  (func $add (result i32)
    (i32.add (local.get 0) (local.get 1))) ;;! none
  (func (result i32) (call $add (i32.const 1) (i32.const 2))))
;;--- an old name right after func
(module
  (func (param i32) (result i32) (get_local 0)) ;;! local.get
  (func get_global 0 drop) ;;! global.get
  (global i32 (i32.const 0)))
;;--- a lost block row whose end repeats the label
(module
  (func (param $n i32)
    nop
      local.get $n ;;! block
      br_if $out
    end $out))
;;--- quoted names that differ in their spaces
(module
  (func $"a  b")
  (func (call $"a b"))) ;;! '$"a  b"'
