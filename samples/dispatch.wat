;; Chooses a function at run time through a table. Prints 15, 9 and 36.
;;
;;   watc dispatch.wat && wasmtime --invoke main dispatch.wasm
(module
  (type $operator (func (param i32 i32) (result i32)))

  (table $operators funcref (elem $add $subtract $multiply))

  (func $add (type $operator)
    (i32.add (local.get 0) (local.get 1)))

  (func $subtract (type $operator)
    (i32.sub (local.get 0) (local.get 1)))

  (func $multiply (type $operator)
    (i32.mul (local.get 0) (local.get 1)))

  ;; Traps if $which is past the end of the table.
  (func $apply (export "apply") (param $which i32) (param $left i32) (param $right i32) (result i32)
    (call_indirect $operators (type $operator)
      (local.get $left)
      (local.get $right)
      (local.get $which)))

  (func $main (export "main") (result i32 i32 i32)
    (call $apply (i32.const 0) (i32.const 12) (i32.const 3))
    (call $apply (i32.const 1) (i32.const 12) (i32.const 3))
    (call $apply (i32.const 2) (i32.const 12) (i32.const 3))))
