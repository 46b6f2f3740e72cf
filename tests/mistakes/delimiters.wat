;; Lost and extra parentheses, ends and quotes. The format is described in mistakes_test.cpp.
;;--- closers on their own rows, one lost inside
(module
  (func $abs (param $x i32) (result i32)
    (if (result i32)
      (i32.lt_s (local.get $x) (i32.const 0))
      (then
        (i32.sub (i32.const 0) (local.get $x)) ;;! missing ')'
      (else
        (local.get $x)
      )
    )
  )
  (export "abs" (func $asb)) ;;! $abs
)
;;--- tabs, lost in a parameter
(module
	(func $area (param $w i32 (param $h i32) (result i32) ;;! missing ')'
		(i32.mul (local.get $w) (local.get $h))))
;;--- lost in a result
(module
  (func $one (result i32 ;;! missing ')'
    i32.const 1))
;;--- lost in an inline export
(module
  (func $one (export "one" (result i32) ;;! missing ')'
    (i32.const 1))
  (func $two (result i32) (f32.const 2))) ;;! f32
;;--- lost after an import
(module
  (import "env" "log" (func $log (param i32)) ;;! missing ')'
  (import "env" "now" (func $now (result f64)))
  (func $main (call $log (i32.const 1)))
  (func $other (drop (call $now))))
;;--- lost after a type
(module
  (type $a (func (param i32)) ;;! missing ')'
  (type $b (func))
  (func (type $b)))
;;--- lost in a global
(module
  (global $n (mut i32 (i32.const 0)) ;;! missing ')'
  (func (global.set $n (i32.const 1))))
;;--- lost after a memory
(module
  (memory 1 ;;! missing ')'
  (export "memory" (memory 0))
  (data (i32.const 0) "x"))
;;--- lost at the very end
(module
  (func $f (nop)) ;;! missing ')'
;;--- extra at the very end
(module
  (func $f (nop))
)) ;;! extra ')'
;;--- lost before a field
(module
  func $f (result i32) ;;! missing '('
    (i32.const 1))
  (export "f" (func $f)))
;;--- lost before the module
module ;;! missing '('
  (func $f))
;;--- lost before a parameter
(module
  (func $f param $x i32) (result i32) ;;! missing '('
    (local.get $x)))
;;--- lost before then
(module
  (func $f (param $x i32)
    (if (local.get $x)
      then (nop))))) ;;! missing '('
;;--- lost before an operand
(module
  (func $f (param $x i32) (result i32)
    (i32.add local.get $x) (i32.const 1)))) ;;! missing '('
;;--- doubled opener
(module
  (func $f (result i32)
    ((i32.const 1))) ;;! extra '('
;;--- two that cancel
(module
  (func $a (result i32)
    (i32.add (i32.const 1) (i32.const 2)) ;;! missing ')'
  (func $b (result i32)
    (i32.const 3))) ;;! extra ')'
  (func $c (call $d))) ;;! $d
;;--- extra after a header
(module
  (func $f (param $x i32) (result i32)) ;;! extra ')'
    local.get $x
    i32.eqz))
;;--- extra after a loop's label
(module
  (func $f (param $n i32)
    (loop $again) ;;! extra ')'
      (local.set $n (i32.sub (local.get $n) (i32.const 1)))
      (br_if $again (local.get $n)))))
;;--- without indentation
(module
(func $a (param $x i32) (result i32)
(i32.add (local.get $x) (i32.const 1)) ;;! missing ')'
(func $b (result i32)
(call $a (i32.const 2))))
;;--- on one row
(module (func $a (nop) (func $b (call $a))) ;;! missing ')'
;;--- without a module
(func $a (result i32)
  (i32.const 1) ;;! missing ')'
(func $b (result i32)
  (call $a))
;;--- lost end of an if with an else
(module
  (func $sign (param $x i32) (result i32)
    local.get $x
    if (result i32)
      i32.const 1
    else
      i32.const 0 ;;! missing 'end'
  )
  (func $g (drop (local.get $y)))) ;;! $y
;;--- lost end before more code
(module
  (func $f (param $x i32) (result i32)
    block $skip
      local.get $x
      br_if $skip ;;! missing 'end'
    local.get $x))
;;--- extra end
(module
  (func $f
    block
      nop
    end
    end ;;! end
  ))
;;--- end in a folded block
(module
  (func $f
    (block $b
      (br $b)
    end))) ;;! end
;;--- end for a function
(module
  (func $f (result i32)
    i32.const 1
  end) ;;! end
)
;;--- else without if
(module
  (func $f
    block
      nop
    else ;;! else
      nop
    end))
;;--- wrong label after end
(module
  (func $f
    loop $outer
      nop
    end $inner)) ;;! $outer
;;--- lost first of four quotes
(module
  (import env" "log" (func $log)) ;;! opening quote
  (func (call $log)))
;;--- lost second of four quotes
(module
  (import "env "log" (func $log)) ;;! closing quote
  (func (call $lgo))) ;;! $log
;;--- lost quote of an inline export
(module
  (func $f (export "f) (result i32) ;;! closing quote
    (i32.const 1)))
;;--- lost opening quote of data
(module
  (memory 1)
  (data (i32.const 8) Hello, world!\n") ;;! opening quote
  (func))
;;--- data over two rows
(module
  (memory 1)
  (data (i32.const 8) "Hello, ;;! own row
world")
  (func))
;;--- unclosed comment with code after it
(module
  (; counts down
  (func $f (result i32) (i64.const 1))) ;;! i64
;;!-2 unclosed block comment
