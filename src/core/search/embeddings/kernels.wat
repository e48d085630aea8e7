;; The inner loops of the sentence encoder, in WebAssembly SIMD. Pointers and strides are in bytes.
;; kernels.json holds this file assembled; after a change run `npx vitest run kernels -u`.
(module
  (memory (import "host" "memory") 1)

  ;; Turns a row of floats (a multiple of 8) into 16-bit integers, and returns what one unit of them is worth.
  ;; They stay within 2047, so that a lane can sum a row of 1,536 products without overflow.
  (func (export "quantiseRow") (param $from i32) (param $columns i32) (param $to i32) (result f32)
    (local $at i32) (local $end i32) (local $tops v128) (local $unit f32) (local $factor v128)
    (local.set $at (local.get $from))
    (local.set $end (i32.add (local.get $from) (i32.shl (local.get $columns) (i32.const 2))))
    (local.set $tops (f32x4.splat (f32.const 1e-20)))
    (loop $largest
      (local.set $tops (f32x4.pmax (local.get $tops)
        (f32x4.pmax (f32x4.abs (v128.load (local.get $at))) (f32x4.abs (v128.load offset=16 (local.get $at))))))
      (br_if $largest (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 32))) (local.get $end))))
    (local.set $unit (f32.div
      (f32.max
        (f32.max (f32x4.extract_lane 0 (local.get $tops)) (f32x4.extract_lane 1 (local.get $tops)))
        (f32.max (f32x4.extract_lane 2 (local.get $tops)) (f32x4.extract_lane 3 (local.get $tops))))
      (f32.const 2047)))
    (local.set $factor (f32x4.splat (f32.div (f32.const 1) (local.get $unit))))
    (loop $round
      (v128.store (local.get $to) (i16x8.narrow_i32x4_s
        (i32x4.trunc_sat_f32x4_s (f32x4.nearest (f32x4.mul (v128.load (local.get $from)) (local.get $factor))))
        (i32x4.trunc_sat_f32x4_s (f32x4.nearest (f32x4.mul (v128.load offset=16 (local.get $from)) (local.get $factor))))))
      (local.set $to (i32.add (local.get $to) (i32.const 16)))
      (br_if $round (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 32))) (local.get $end))))
    (local.get $unit))

  ;; The sums of the neighbouring lanes of two vectors.
  (func $pairs (param $a v128) (param $b v128) (result v128)
    (f32x4.add
      (i8x16.shuffle 0 1 2 3 8 9 10 11 16 17 18 19 24 25 26 27 (local.get $a) (local.get $b))
      (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31 (local.get $a) (local.get $b))))

  ;; The totals of four vectors of integers, as one vector of floats.
  (func $totals (param $a v128) (param $b v128) (param $c v128) (param $d v128) (result v128)
    (call $pairs
      (call $pairs (f32x4.convert_i32x4_s (local.get $a)) (f32x4.convert_i32x4_s (local.get $b)))
      (call $pairs (f32x4.convert_i32x4_s (local.get $c)) (f32x4.convert_i32x4_s (local.get $d)))))

  ;; Four columns of a product: the dot products of all rows of A (an even number) with four rows of B, plus a bias.
  ;; Two rows against four keeps the eight running sums in registers.
  (func (export "multiplyFour")
    (param $a i32) (param $aUnits i32) (param $rows i32) (param $bStart i32) (param $bUnits i32) (param $row1 i32)
    (param $bias i32) (param $out i32) (param $outStride i32)
    (local $b i32) (local $row2 i32) (local $row3 i32) (local $upper v128) (local $lower v128) (local $right v128)
    (local $upper0 v128) (local $upper1 v128) (local $upper2 v128) (local $upper3 v128)
    (local $lower0 v128) (local $lower1 v128) (local $lower2 v128) (local $lower3 v128)
    (local.set $row2 (i32.mul (local.get $row1) (i32.const 2)))
    (local.set $row3 (i32.mul (local.get $row1) (i32.const 3)))
    (loop $twoRows
      (local.set $upper0 (v128.const i64x2 0 0)) (local.set $lower0 (v128.const i64x2 0 0))
      (local.set $upper1 (v128.const i64x2 0 0)) (local.set $lower1 (v128.const i64x2 0 0))
      (local.set $upper2 (v128.const i64x2 0 0)) (local.set $lower2 (v128.const i64x2 0 0))
      (local.set $upper3 (v128.const i64x2 0 0)) (local.set $lower3 (v128.const i64x2 0 0))
      (local.set $b (local.get $bStart))
      (loop $eightColumns
        (local.set $upper (v128.load (local.get $a)))
        (local.set $lower (v128.load (i32.add (local.get $a) (local.get $row1))))
        (local.set $right (v128.load (local.get $b)))
        (local.set $upper0 (i32x4.add (local.get $upper0) (i32x4.dot_i16x8_s (local.get $upper) (local.get $right))))
        (local.set $lower0 (i32x4.add (local.get $lower0) (i32x4.dot_i16x8_s (local.get $lower) (local.get $right))))
        (local.set $right (v128.load (i32.add (local.get $b) (local.get $row1))))
        (local.set $upper1 (i32x4.add (local.get $upper1) (i32x4.dot_i16x8_s (local.get $upper) (local.get $right))))
        (local.set $lower1 (i32x4.add (local.get $lower1) (i32x4.dot_i16x8_s (local.get $lower) (local.get $right))))
        (local.set $right (v128.load (i32.add (local.get $b) (local.get $row2))))
        (local.set $upper2 (i32x4.add (local.get $upper2) (i32x4.dot_i16x8_s (local.get $upper) (local.get $right))))
        (local.set $lower2 (i32x4.add (local.get $lower2) (i32x4.dot_i16x8_s (local.get $lower) (local.get $right))))
        (local.set $right (v128.load (i32.add (local.get $b) (local.get $row3))))
        (local.set $upper3 (i32x4.add (local.get $upper3) (i32x4.dot_i16x8_s (local.get $upper) (local.get $right))))
        (local.set $lower3 (i32x4.add (local.get $lower3) (i32x4.dot_i16x8_s (local.get $lower) (local.get $right))))
        (local.set $a (i32.add (local.get $a) (i32.const 16)))
        (local.set $b (i32.add (local.get $b) (i32.const 16)))
        (br_if $eightColumns (i32.lt_u (local.get $b) (i32.add (local.get $bStart) (local.get $row1)))))
      (v128.store (local.get $out)
        (f32x4.add (v128.load (local.get $bias)) (f32x4.mul
          (call $totals (local.get $upper0) (local.get $upper1) (local.get $upper2) (local.get $upper3))
          (f32x4.mul (v128.load (local.get $bUnits)) (v128.load32_splat (local.get $aUnits))))))
      (v128.store (i32.add (local.get $out) (local.get $outStride))
        (f32x4.add (v128.load (local.get $bias)) (f32x4.mul
          (call $totals (local.get $lower0) (local.get $lower1) (local.get $lower2) (local.get $lower3))
          (f32x4.mul (v128.load (local.get $bUnits)) (v128.load32_splat offset=4 (local.get $aUnits))))))
      (local.set $a (i32.add (local.get $a) (local.get $row1)))
      (local.set $aUnits (i32.add (local.get $aUnits) (i32.const 8)))
      (local.set $out (i32.add (local.get $out) (i32.shl (local.get $outStride) (i32.const 1))))
      (br_if $twoRows (local.tee $rows (i32.sub (local.get $rows) (i32.const 2))))))

  ;; GELU in place. The normal distribution's tail is formula 26.2.19 of Abramowitz and Stegun, which needs no exp.
  (func (export "gelu") (param $at i32) (param $end i32)
    (local $x v128) (local $size v128) (local $p v128)
    (loop $four
      (local.set $size (f32x4.abs (local.tee $x (v128.load (local.get $at)))))
      (local.set $p (f32x4.splat (f32.const 0.0000053830)))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $size)) (f32x4.splat (f32.const 0.0000488906))))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $size)) (f32x4.splat (f32.const 0.0000380036))))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $size)) (f32x4.splat (f32.const 0.0032776263))))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $size)) (f32x4.splat (f32.const 0.0211410061))))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $size)) (f32x4.splat (f32.const 0.0498673470))))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $size)) (f32x4.splat (f32.const 1))))
      (local.set $p (f32x4.mul (local.get $p) (local.get $p)))
      (local.set $p (f32x4.mul (local.get $p) (local.get $p)))
      (local.set $p (f32x4.mul (local.get $p) (local.get $p)))
      (local.set $p (f32x4.mul (local.get $p) (local.get $p)))
      (v128.store (local.get $at) (f32x4.sub
        (f32x4.pmax (local.get $x) (v128.const i64x2 0 0))
        (f32x4.div (local.get $size) (f32x4.add (local.get $p) (local.get $p)))))
      (br_if $four (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))))
