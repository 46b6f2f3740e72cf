;; Programs with several mistakes that have nothing to do with each other.
;;--- counter
(module
	(global $count i32 (i32.const 0))
	(func $bump (export "bump") (param $by i32) (result i32)
		(global.set $count ;;! mut
			(i32.add (global.get $count) (local.get $by)))
		(global.get $cuont)) ;;! $count
	(func $reset (export "reset")
		(drop (i32.const 0) (i32.const 1)))) ;;! drop
;;--- strlen
(module
  (memory (export "mem") 1)
  (func $strlen (param $p i32) (result i32)
    (local $n i32)
    (block $end
      (loop $scan
        (br_if $end (i32.eqz (i32.load8 (i32.add (local.get $p) (local.get $n))))) ;;! i32.load8_u
        (local.set $n (i32.add (local.get $n) (i32.const 1)) ;;! )
        (br $scan)))
    (local.get $len))) ;;! $len
;;--- fib old
(module
  (func $fib (param $n i32) (result i32)
    get_local $n ;;! local.get
    i32.const 2
    i32.lt ;;! i32.lt_s
    if (result i32)
      local.get $n
    else
      local.get $n
      i32.const 1
      i32.sub
      call $fibo ;;! $fib
      local.get $n
      i64.const 2
      i32.sub ;;! i64
      call $fib
      i32.add
    end))
;;--- imports
(module
  (func $main (call $log (i32.const 1)))
  (import "env" "log" (func $log (param i32))) ;;! import
  (data (i32.const 0) "hi) ;;! string
  (memory 1)
  (export "main" (func $mian))) ;;! $main
;;--- extra paren in if
(module
  (func $sign (param $x f64) (result i32)
    (if (result i32) (f64.lt (local.get $x) (f64.const 0))
      (then (i32.const -1))) ;;! )
      (else (i32.const 1))))
  (func $twice (param $x f64) (result f64)
    (f64.mul (local.get $x) (f32.const 2)))) ;;! f32
;;--- literals
(module
  (memory 70000) ;;! 65536
  (func (result i32)
    (drop (i32.const 4294967296)) ;;! range
    (drop (f32.const 1e50)) ;;! range
    (drop (i64.const 0x)) ;;! 0x
    (i32.load align=3 (i32.const 0)))) ;;! 3
;;--- gc list
(module
  (type $node (struct (field $value i32) (field $next (ref null $nod)))) ;;! $node
  (type $vec (array i32))
  (func $head (param $l (ref $node)) (result i32)
    (struct.get $node $val (local.get $l))) ;;! $val
  (func $zero (param $v (ref $vec))
    (array.set $vec (local.get $v) (i32.const 0) (i32.const 0))) ;;! mut
  (func $mk (result (ref $vec))
    (local $r (ref $vec))
    (local.get $r))) ;;! $r
;;--- exceptions
(module
  (tag $oops (param i32))
  (func $risky (throw $oops)) ;;! i32
  (func $safe (result i32)
    (block $h (result i32)
      (try_table (catch $ops $h) ;;! $oops
        (call $risky))
      (i32.const 0))))
;;--- comments
(module
  // add two numbers ;;! ;;
  (func $add (param $a i32) (param $b i32) (result i32)
    local.get $a ; first ;;! ;;
    local.get $b
    i32.plus) ;;! i32.plus
  (export "add" (func $add))
  (export "add" (func $add))) ;;! add
;;--- closers on their own rows
(module
  (func $max (param $a i32) (param $b i32) (result i32)
    (if (result i32)
      (i32.gt_s (local.get $a) (local.get $b))
      (then
        (local.get $a)
      )
      (else
        (local.get $b) ;;! )
    )
  )
  (func $neg (param $a i64) (result i64)
    (i64.sub (i32.const 0) (local.get $a)) ;;! i32
  )
)
;;--- missing end in a loop
(module
  (func $fact (param $n i64) (result i64)
    (local $r i64)
    i64.const 1
    local.set $r
    loop $l
      local.get $n
      i64.eqz
      if
        local.get $r
        return ;;! end
      local.get $r
      local.get $n
      i64.mul
      local.set $r
      br $l
    end
    local.get $result)) ;;! $result
;;--- tables
(module
  (type $cb (func (param i32)))
  (table $t 2 anyfunc) ;;! funcref
  (elem (i32.const 0) $a $b) ;;! $b
  (func $a (param i32))
  (func $run (param $i i32)
    (call_indirect (type $cb) (local.get $i)))) ;;! i32
;;--- simd
(module
  (memory 1)
  (func (param $v v128) (result f32)
    (v128.store (i32.const 0) (f32x4.mull (local.get $v) (local.get $v))) ;;! f32x4.mul
    (drop (i8x16.extract_lane 3 (local.get $v))) ;;! _s
    (f32x4.extract_lane 4 (local.get $v)))) ;;! 4
;;--- duplicates
(module
  (global $g i32 (i32.const 1))
  (global $g i32 (i32.const 2)) ;;! $g
  (func $f (param $x i32) (local $x i32) ;;! $x
    (block $b (br $c))) ;;! $c
  (start $f)) ;;! start
;;--- result in wrong places
(module
  (func $a (result i32) (param i32) ;;! param
    local.get 0)
  (func $b (result i32)
    (i32.const 1)
    (local $t i32) ;;! local
    (local.set $t))  ;;! i32
  (func $c
    (return (i32.const 1)) (nop) (call $a (i64.const 1)) drop)) ;;! i64
;;--- three in one
(module
  (memory 1)
  (func $copy (param $to i32) (param $from i32) (param $n i64)
    (i32.store8 (local.get $to) (i32.load8_u (local.get $form))) ;;! $from
    (local.set $to (i32.add (local.get $to) (local.get $n))) ;;! i64
    (br_if 0 (local.get $n)) ;;! i64
    (i32.add (local.get $to) (i32.const 1)))) ;;! drop
;;--- unicode
(module
  (func $größe (result i32) (i32.const 1)) ;;! quotes
  (memory 1)
  (data (i32.const 0) “héllo”) ;;! quotes
  (func (result i32) (i32.const −1))) ;;! minus
;;--- bad escape and a lost opener
(module
  (memory 1)
  (data (i32.const 0) "C:\path\n") ;;! escape
  (func $f (result i32)
    (i32.add i32.const 1) (i32.const 2))) ;;! (
  (func $g (result i32) (call $f) (call $f))) ;;! $f
;;--- if without else and wrong branch type
(module
  (func $a (param i32) (result i32)
    (if (result i32) (local.get 0) ;;! else
      (then (i32.const 1))))
  (func $b (param i32) (result f32)
    (block $o (result f32)
      (br $o (local.get 0))))) ;;! f32
;;--- block comment
(module
  (func $a (result i32)
    (i32.const 1)) (; returns one ;;! comment
  (func $b (result i32)
    (call $aa))) ;;! $a
