;; Names, types and the structure of a module.
;;--- a misspelt definition with several uses
(module
  (func (result i32)
    (local $totla i32)
    (local.set $total (i32.const 1)) ;;! $totla
    (i32.add (local.get $total) (local.get $total))))
;;--- a global read as a local, and the reverse
(module
  (global $limit i32 (i32.const 9))
  (func (param $n i32) (result i32)
    (i32.add
      (local.get $limit) ;;! global.get
      (global.get $n)))) ;;! local.get
;;--- an unknown function with arguments and a result
(module
  (func (result i32)
    (i32.add (call $nowhere (i32.const 1) (f32.const 2)) (i32.const 3))) ;;! $nowhere
  (func (result f32) (i32.const 0))) ;;! f32
;;--- indices out of range
(module
  (func (param i32)
    (drop (local.get 1)) ;;! only 1
    (call 7) ;;! only 1
    (block (br 2)))) ;;! label
;;--- a label used after its block
(module
  (func
    (block $done (nop))
    (br $done))) ;;! $done
;;--- misspelt fields and keywords
(module
  (memroy $m 1) ;;! memory
  (import "env" "f" (fucn $f)) ;;! 'func'
;;!-1 import
  (func $g (exprot "g") (reslut i32) ;;! export ;;! result
    (locl $x i32) ;;! local
    (call $f)
    (if (local.get $x) (thne (nop)) (esle (nop))) ;;! then ;;! else
    (i32.load (local.get $x))))
;;--- misspelt memory operands
(module
  (memory 1)
  (func (result i32)
    (drop (i32.load ofset=4 (i32.const 0))) ;;! offset
    (i32.load align=4 offset=4 (i32.const 0)))) ;;! offset=
;;--- misspelt block instructions
(module
  (func
    (blcok $a ;;! block
      (lopp $b ;;! loop
        (br $a)))))
;;--- a missing immediate
(module
  (func (result i32)
    i32.const ;;! integer
    local.get ;;! local
    i32.add))
;;--- an immediate too many
(module
  (func (param i32 i32) (result i32)
    local.get 0 1 ;;! not an instruction
    i32.add))
;;--- four type errors in one function
(module
  (memory 1)
  (func (param $n i32) (param $x f64) (result i32)
    (local.set $n (local.get $x)) ;;! f64
    (i32.store (i32.const 0)) ;;! found i32
    (f64.sqrt (local.get $x)) ;;! drop
    (i32.add (local.get $n) (i64.const 1)))) ;;! i64
;;--- two calls whose results are ignored
(module
  (func $next (result i32) (i32.const 1))
  (func
    (call $next) ;;! drop
    (nop)
    (call $next))) ;;! drop
;;--- an argument too many
(module
  (func $log (param i32))
  (func
    (call $log (i32.const 1) (i32.const 2)))) ;;! takes 1 operand
;;--- an argument too many, and the result used
(module
  (func $neg (param i32) (result i32) (local.get 0))
  (func (result f32)
    (f32.add
      (f32.const 1)
      (f32.convert_i32_s (call $neg (i32.const 1) (i32.const 2)))))) ;;! takes 1 operand
;;--- a missing operand inside another instruction
(module
  (memory 1)
  (func (param $p i32)
    (i32.store
      (local.get $p)
      (i32.add (local.get $p))))) ;;! i32.add
;;--- a missing flat operand above another type
(module
  (memory 1)
  (func (param $p i32)
    local.get $p
    f32.const 1
    f32.add ;;! f32
    f32.store))
;;--- a function that lacks its result type, and a caller that uses it
(module
  (func $one
    (i32.const 1)) ;;! result
  (func (result i32) (i32.add (call $one) (i32.const 2))))
;;--- an if with a result and no else
(module
  (func (param i32) (result i32)
    (if (result i32) (local.get 0) ;;! else
      (then (i32.const 1)))))
;;--- arms of different types
(module
  (func (param i32) (result i32)
    (if (result i32) (local.get 0)
      (then (i32.const 1))
      (else (f32.const 0))))) ;;! f32
;;--- a condition of the wrong type
(module
  (func (param i64)
    (if (local.get 0) (then (nop))) ;;! i64
    (block (br_if 0)))) ;;! nothing
;;--- a return without its value
(module
  (func (param i32) (result i32)
    (if (local.get 0) (then (return))) ;;! i32
    (i32.const 0)))
;;--- both arms without then and else
(module
  (func (param i32) (result i32)
    (if (result i32) (local.get 0) ;;! then
      (i32.const 1)
      (i32.const 2))))
;;--- an else arm without else
(module
  (func (param i32) (result i32)
    (if (result i32) (local.get 0)
      (then (i32.const 1))
      (i32.const 2)))) ;;! else
;;--- a flat if with folded arms
(module
  (func (param i32)
    local.get 0
    if
      (then (nop)) ;;! folded
      (else (nop))
    end))
;;--- a local inside a block
(module
  (func
    (block
      (local $i i32) ;;! locals
      (local.set $i (i32.const 1)))))
;;--- locals before parameters
(module
  (func $f
    (local $t i32)
    (param $x i32) ;;! param
    (local.set $t (local.get $x)))
  (func (call $f (i32.const 1))))
;;--- an export after the signature
(module
  (func (param i32) (export "f") (result i32) ;;! export
    (local.get 0)))
;;--- an instruction among the fields
(module
  (func $main)
  (call $main)) ;;! function
;;--- a global inside a function
(module
  (func
    (global $g i32 (i32.const 0)) ;;! out of place
    (nop)))
;;--- declarations
(module
  (memory 2 1) ;;! maximum
  (table 2) ;;! reference type
  (global $a i32) ;;! i32
  (global $b i64 (i32.const 1)) ;;! i64
  (global $c i32 (i32.div_s (i32.const 4) (i32.const 2))) ;;! constant
  (func $f (param i32))
  (start $f) ;;! start
  (export "a" (global $f))) ;;! function
;;--- no table
(module
  (type $t (func))
  (func $f (call_indirect (type $t) (i32.const 0))) ;;! table
  (elem (i32.const 0) $f))
;;--- an undeclared reference
(module
  (func $f (result funcref) (ref.func $f))) ;;! elem declare
;;--- references
(module
  (type $p (struct (field $x i32) (field $tag i8)))
  (func (param $r (ref null $p)) (result (ref $p))
    (local $q (ref $p))
    (drop (local.get $q)) ;;! before it is set
    (drop (struct.get $p $tag (local.get $r))) ;;! struct.get_s
    (drop (array.len (local.get $r))) ;;! arrayref
    (local.get $r))) ;;! (ref null $p)
;;--- vectors
(module
  (func (result v128)
    (drop (v128.const i32x4 1 2 3)) ;;! 4 numbers
    (drop (v128.const 1 2 3 4)) ;;! shape
    (v128.const i16x8 0 0 0 0 0 0 0 70000))) ;;! range
;;--- exceptions
(module
  (tag $oops (param i32))
  (func
    (block $caught
      (try_table (catch $oops $caught) ;;! label takes
        (throw $opps (i32.const 1)))))) ;;! $oops
;;--- an argument too many, with types that hide it
(module
  (func $neg (param i32) (result i32) (local.get 0))
  (func (result i32)
    (i32.add
      (i32.const 1)
      (call $neg (i32.const 1) (i32.const 2))))) ;;! takes 1 operand
;;--- a missing argument in the last operand of a call
(module
  (func $max (param i32 i32) (result i32) (local.get 0))
  (func (result i32)
    (call $max
      (i32.const 1)
      (call $max (i32.const 2))))) ;;! takes 2 operands
;;--- an instruction of the wrong type
(module
  (func (param $at i32)
    (local.set $at (f32.add (local.get $at) (i32.const 16))))) ;;! f32.add
;;--- a local of the wrong type, with several uses
(module
  (func (result i32)
    (local $total f32)
    (local.set $total (i32.const 0)) ;;! f32
    (local.set $total (i32.add (local.get $total) (i32.const 1)))
    (local.get $total)))
;;--- a type's name without its dollar, close to a heap type
(module
  (type $node (struct))
  (func (param (ref null node)))) ;;! $node
