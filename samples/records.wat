;; Records and a substring with garbage-collected types. Prints "Lovelace".
;;
;;   watc records.wat && wasmtime records.wasm
(module
  (type $string (array (mut i8)))
  (type $person (struct (field $name (ref $string)) (field $born i32)))

  (import "wasi_snapshot_preview1" "fd_write"
    (func $fd_write (param i32 i32 i32 i32) (result i32)))

  (memory (export "memory") 1)
  (data $ada "Ada Lovelace")
  (data $alan "Alan Turing")

  (func $elder (param $a (ref $person)) (param $b (ref $person)) (result (ref $person))
    (select (result (ref $person))
      (local.get $a)
      (local.get $b)
      (i32.le_s
        (struct.get $person $born (local.get $a))
        (struct.get $person $born (local.get $b)))))

  (func $substring (param $text (ref $string)) (param $start i32) (param $length i32)
    (result (ref $string))
    (local $part (ref $string))
    (local.set $part (array.new_default $string (local.get $length)))
    (array.copy $string $string
      (local.get $part) (i32.const 0)
      (local.get $text) (local.get $start)
      (local.get $length))
    (local.get $part))

  ;; WASI cannot see arrays, so the bytes go through linear memory, from address 16.
  (func $print_line (param $text (ref $string))
    (local $i i32)
    (block $done
      (loop $next
        (br_if $done (i32.eq (local.get $i) (array.len (local.get $text))))
        (i32.store8 offset=16 (local.get $i) (array.get_u $string (local.get $text) (local.get $i)))
        (local.set $i (i32.add (local.get $i) (i32.const 1)))
        (br $next)))
    (i32.store8 offset=16 (local.get $i) (i32.const 0x0a))
    (i32.store (i32.const 0) (i32.const 16))
    (i32.store (i32.const 4) (i32.add (local.get $i) (i32.const 1)))
    (drop (call $fd_write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8))))

  (func $main (export "_start")
    (local $first (ref $person))
    (local.set $first
      (call $elder
        (struct.new $person
          (array.new_data $string $alan (i32.const 0) (i32.const 11))
          (i32.const 1912))
        (struct.new $person
          (array.new_data $string $ada (i32.const 0) (i32.const 12))
          (i32.const 1815))))
    (call $print_line
      (call $substring (struct.get $person $name (local.get $first)) (i32.const 4) (i32.const 8)))))
