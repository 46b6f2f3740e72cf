;; Prints a greeting through WASI.
;;
;;   watc hello.wat && wasmtime hello.wasm
(module
  (import "wasi_snapshot_preview1" "fd_write"
    (func $fd_write (param $fd i32) (param $iovs i32) (param $count i32) (param $written i32)
      (result i32)))

  ;; WASI reads and writes the memory that is exported under this name.
  (memory (export "memory") 1)
  (data (i32.const 16) "Hello, World!\n")

  (func $main (export "_start")
    ;; fd_write takes a list of (address, length) pairs. Ours has one, at address 0.
    (i32.store (i32.const 0) (i32.const 16))
    (i32.store (i32.const 4) (i32.const 14))
    (drop
      (call $fd_write
        (i32.const 1)     ;; standard output
        (i32.const 0)     ;; the list
        (i32.const 1)     ;; its length
        (i32.const 8))))) ;; where to put the number of bytes written
