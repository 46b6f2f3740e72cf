;; Forms that are written as they might be, but are not.
;;--- a stray word between the export and the signature
(module
  (func $add (export "add") public (param $a i32) (param $b i32) (result i32) ;;! public
    (i32.add (local.get $a) (local.get $b))))
;;--- an arrow before the result
(module
  (func $add (param $a i32) (param $b i32) -> (result i32) ;;! -
    (i32.add (local.get $a) (local.get $b)))
  (func (result i32) (call $add (i32.const 1) (i32.const 2))))
;;--- an arrow for the result
(module
  (func $add (param $a i32) (param $b i32) -> i32 ;;! -
    (i32.add (local.get $a) (local.get $b)))
  (func (result i32) (call $add (i32.const 1) (i32.const 2))))
;;--- a bare result type
(module
  (func $one (param $a i32) i32 ;;! result
    (local $t i32)
    (i32.add (local.get $a) (local.get $t)))
  (func (result i32) (call $one (i32.const 1))))
;;--- a parameter without its keyword
(module
  (func $sq ($x i32) (result i32) ;;! param
    (i32.mul (local.get $x) (local.get $x)))
  (func (result i32) (call $sq (i32.const 3))))
;;--- a parameter without its type
(module
  (func $sq (param $x) (result i32) ;;! type
    (i32.mul (local.get $x) (local.get $x)))
  (func (result i32) (call $sq (i32.const 3))))
;;--- a local without its type
(module
  (func (result i32)
    (local $i) ;;! type
    (local.set $i (i32.const 1))
    (local.get $i)))
;;--- a global without its initial value
(module
  (global $count (mut i32)) ;;! i32
  (func (global.set $count (i32.const 1))))
;;--- a global without its type
(module
  (global $count (i32.const 0)) ;;! type
  (func (result i32) (global.get $count)))
;;--- a memory without a size
(module
  (memory $m) ;;! size
  (func (result i32) (i32.load (i32.const 0))))
;;--- a table without its type
(module
  (table 4) ;;! type
  (func $f)
  (elem (i32.const 0) $f)
  (func (call_indirect (i32.const 0))))
;;--- an import with one name
(module
  (import "log" (func $log (param i32))) ;;! name
  (func (call $log (i32.const 1))))
;;--- plural keywords
(module
  (func $f (params i32 i32) (results i32) ;;! param ;;! result
    (locals i32) ;;! local
    (i32.add (local.get 0) (local.get 2))))
;;--- return for result
(module
  (func $f (param $x i32) (return i32) ;;! result
    (local.get $x))
  (func (result i32) (call $f (i32.const 1))))
;;--- an else after the end
(module
  (func (param $x i32) (result i32)
    local.get $x
    if (result i32)
      i32.const 1
    end ;;! end
    else
      i32.const 2
    end))
;;--- a flat then
(module
  (func (param $x i32) (result i32)
    local.get $x
    if (result i32)
    then ;;! then
      i32.const 1
    else
      i32.const 2
    end))
;;--- the result after the condition
(module
  (func (param $x i32) (result i32)
    (if (local.get $x) (result i32) ;;! result
      (then (i32.const 1))
      (else (i32.const 2)))))
;;--- a label after the result
(module
  (func (result i32)
    (block (result i32) $out ;;! $out
      (br $out (i32.const 1)))))
;;--- arguments in parentheses
(module
  (func $f (param i32 i32))
  (func (param $a i32)
    (call $f ((local.get $a) (i32.const 2))))) ;;! (
;;--- an infix sum
(module
  (func (param $a i32) (param $b i32) (result i32)
    (+ (local.get $a) (local.get $b)))) ;;! +
;;--- an empty pair of parentheses
(module
  (func $main () (result i32) ;;! (
    (i32.const 1))
  (func (result i32) (call $main)))
;;--- a constant without its value
(module
  (func (result i32)
    i32.const ;;! integer
    i32.const 2
    i32.add))
;;--- a type for a constant
(module
  (func (result i32)
    (i32.add (i32 1) (i32.const 2)))) ;;! i32.const
;;--- an offset in parentheses
(module
  (memory 1)
  (func (param $p i32) (result i32)
    (i32.load (offset 4) (local.get $p)))) ;;! offset=
;;--- call_indirect with a bare type
(module
  (type $t (func (result i32)))
  (table 1 funcref)
  (func (result i32)
    (call_indirect $t (i32.const 0)))) ;;! type
;;--- a type without func
(module
  (type $t (param i32) (result i32)) ;;! func
  (table 1 funcref)
  (func (result i32)
    (call_indirect (type $t) (i32.const 5) (i32.const 0))))
;;--- an export of a name in quotes
(module
  (func $main)
  (export "main" (func "main"))) ;;! name
;;--- a function named by a string
(module
  (func "main" (result i32) ;;! "main"
    (i32.const 1)))
;;--- data with numbers
(module
  (memory 1)
  (data (i32.const 0) 1 2 3 4) ;;! string
  (func (result i64) (i32.load (i32.const 0)))) ;;! i64
;;--- a binary literal and a leading dot
(module
  (func (result f32)
    (drop (i32.const 0b1010)) ;;! 0b1010
    (f32.const .5))) ;;! 0.5
;;--- a local declared in a loop, and a later slip
(module
  (func (param $n i32) (result i32)
    (loop $l
      (local $t i32) ;;! local
      (local.set $t (local.get $n))
      (br_if $l (local.get $t)))
    (local.get $m))) ;;! $m
;;--- i8 as a value type
(module
  (func $byte (param $b i8) (result i32) ;;! i8
    (local.get $b))
  (func (result i32) (call $byte (i32.const 1))))
;;--- string as a type
(module
  (func $greet (param $name string) ;;! string
    (drop (local.get $name))))
;;--- a lost end of an inner loop and a misspelt label
(module
  (func (param $n i32)
    block $outer
      loop $rows
        loop $cols
          local.get $n
          br_if $cols ;;! end
        local.get $n
        br_if $row ;;! $rows
      end
    end))
;;--- prose before the module
This module adds two numbers. ;;! This
(module
  (func (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1))))
;;--- prose in a function
(module
  (func (param i32 i32) (result i32)
    add the two numbers together ;;! add
    (i32.add (local.get 0) (local.get 1))))
;;--- prose after an instruction
(module
  (func (param i32 i32) (result i32)
    local.get 0
    local.get 1 the second number ;;! the
    i32.add))
;;--- an ellipsis
(module
  (func (param i32) (result i32)
    ... ;;! ...
    local.get 0))
;;--- a doubled dollar and a doubled instruction
(module
  (func (param $a i32) (result i32)
    (local.get $$a) ;;! $a
    (i32.const i32.const 1) ;;! integer
    (i32.add)))
;;--- a mutable import written the wrong way
(module
  (import "env" "sp" (global $sp mut i32)) ;;! mut
  (func (global.set $sp (i32.const 0))))
;;--- a merge conflict
(module
  (func
<<<<<<< HEAD ;;! merge conflict
    nop
=======
    return
>>>>>>> feature
  ))
;;--- an assertion after the module
(module
  (func (export "f") (result i32) (i32.const 1)))
(assert_return (invoke "f") (i32.const 1)) ;;! script
(assert_return (invoke "f") (i32.const 1))
;;--- select of references without a type
(module
  (func (param $a externref) (param $b externref) (result externref)
    (select (local.get $a) (local.get $b) (i32.const 1)))) ;;! result
;;--- a reference type without parentheses
(module
  (type $t (struct (field i32)))
  (func (param $p ref $t) (result i32) ;;! ref
    (struct.get $t 0 (local.get $p))))
;;--- a type's name as a value type
(module
  (type $t (struct (field i32)))
  (func (param $p $t) (result i32) ;;! (ref $t)
    (struct.get $t 0 (local.get $p))))
;;--- a struct without field
(module
  (type $t (struct i32 i32)) ;;! field
  (func (result i32)
    (struct.get $t 1 (struct.new $t (i32.const 1) (i32.const 2)))))
;;--- struct.get without its type
(module
  (type $t (struct (field $x i32)))
  (func (param $p (ref $t)) (result i32)
    (struct.get $x (local.get $p)))) ;;! $x
;;--- ref.null without a type, and with a reference type
(module
  (func (result funcref)
    (drop (ref.null)) ;;! type
    (ref.null funcref))) ;;! func
;;--- v128.const without a shape
(module
  (func (result v128)
    (v128.const 1 2 3 4))) ;;! i32x4
