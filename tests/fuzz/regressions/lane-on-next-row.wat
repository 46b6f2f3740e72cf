(func v128.const f32x4
  i)