;; String templating in linear memory: each % in a template becomes a name.
;; Prints "Good morning, Wasm! How are you, Wasm?"
;;
;;   watc template.wat && wasmtime template.wasm
(module
  (import "wasi_snapshot_preview1" "fd_write"
    (func $fd_write (param i32 i32 i32 i32) (result i32)))

  (memory (export "memory") 1)

  (global $template i32 (i32.const 16))
  (global $name i32 (i32.const 128))
  (global $output i32 (i32.const 256))
  (data (global.get $template) "Good morning, %! How are you, %?\n\00")
  (data (global.get $name) "Wasm")

  ;; Fills in the template at $from, which ends with a zero. Returns where the output ends.
  (func $fill (param $to i32) (param $from i32) (param $value i32) (param $length i32) (result i32)
    (local $byte i32)
    (block $done
      (loop $next
        (br_if $done (i32.eqz (local.tee $byte (i32.load8_u (local.get $from)))))
        (if (i32.eq (local.get $byte) (i32.const 0x25 (; % ;)))
          (then
            (memory.copy (local.get $to) (local.get $value) (local.get $length))
            (local.set $to (i32.add (local.get $to) (local.get $length))))
          (else
            (i32.store8 (local.get $to) (local.get $byte))
            (local.set $to (i32.add (local.get $to) (i32.const 1)))))
        (local.set $from (i32.add (local.get $from) (i32.const 1)))
        (br $next)))
    (local.get $to))

  (func $print (param $start i32) (param $end i32)
    (i32.store (i32.const 0) (local.get $start))
    (i32.store (i32.const 4) (i32.sub (local.get $end) (local.get $start)))
    (drop (call $fd_write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8))))

  (func $main (export "_start")
    (call $print
      (global.get $output)
      (call $fill (global.get $output) (global.get $template) (global.get $name) (i32.const 4)))))
