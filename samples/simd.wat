;; Counts the spaces in a text, sixteen bytes at a time. Prints 8.
;;
;;   watc simd.wat && wasmtime --invoke main simd.wasm
(module
  (memory 1)
  (data (i32.const 0) "The quick brown fox jumps over the lazy dog")

  ;; Reads whole vectors, so what follows the text must not hold $byte.
  (func $count (param $at i32) (param $end i32) (param $byte i32) (result i32)
    (local $wanted v128)
    (local $total i32)
    (local.set $wanted (i8x16.splat (local.get $byte)))
    (loop $next
      ;; Compare all lanes, take one bit from each, and count the bits.
      (local.set $total
        (i32.add
          (local.get $total)
          (i32.popcnt
            (i8x16.bitmask
              (i8x16.eq (v128.load (local.get $at)) (local.get $wanted))))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $next (i32.lt_u (local.get $at) (local.get $end))))
    (local.get $total))

  (func $main (export "main") (result i32)
    (call $count (i32.const 0) (i32.const 43) (i32.const 0x20))))
