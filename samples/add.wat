;; One function calls another. Prints 42.
;;
;;   watc add.wat && wasmtime --invoke main add.wasm
(module
  ;; The flat style: each instruction takes its operands from the stack.
  (func $add (export "add") (param $left i32) (param $right i32) (result i32)
    local.get $left
    local.get $right
    i32.add)

  ;; The folded style: the operands stand inside the instruction that uses them.
  (func $main (export "main") (result i32)
    (call $add (i32.const 40) (i32.const 2))))
