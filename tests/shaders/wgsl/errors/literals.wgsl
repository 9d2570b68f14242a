// Each wrong literal is reported, and parsing goes on after it.
const a = 4294967296u; //! error too large for u32
const b = 2147483648i; //! error too large for i32
const c = 9223372036854775808; //! error too large for abstract-int
const d = 1e39f; //! error too large for f32
const e = 0x1.0000001p0f; //! error cannot be held exactly
const f = 012; //! error must not start with 0
const g = 1.0d; //! error its suffixes are
