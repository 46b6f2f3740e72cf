;; Throws an exception that carries a value, and catches it. Prints 25, then -7.
;;
;;   watc exceptions.wat && wasmtime --invoke main exceptions.wasm
(module
  (tag $division_by_zero (param i32))

  (func $divide (param $dividend i32) (param $divisor i32) (result i32)
    (if (i32.eqz (local.get $divisor))
      (then (throw $division_by_zero (local.get $dividend))))
    (i32.div_s (local.get $dividend) (local.get $divisor)))

  ;; Gives the quotient or, if there is none, the dividend negated.
  (func $divide_or_negate (param $dividend i32) (param $divisor i32) (result i32)
    ;; A catch is a branch: the exception's value becomes the result of the block.
    (block $caught (result i32)
      (try_table (result i32) (catch $division_by_zero $caught)
        (call $divide (local.get $dividend) (local.get $divisor)))
      (return))
    (i32.mul (i32.const -1)))

  (func $main (export "main") (result i32 i32)
    (call $divide_or_negate (i32.const 100) (i32.const 4))
    (call $divide_or_negate (i32.const 7) (i32.const 0))))
