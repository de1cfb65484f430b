# Clang's flags for WebAssembly with SIMD. Unrolling gains nothing there, and makes a longer download.
set(wasm_compile_flags -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -fno-unroll-loops)
# Where Clang 14 gathers scalars into a vector, it may move a load past a store to the same place. So it must not
# vectorise straight-line code. -fno-slp-vectorize would be undone by a later -O.
list(APPEND wasm_compile_flags -mllvm -vectorize-slp=false -Wno-unused-command-line-argument)
# At any level but 0, Clang runs whichever wasm-opt it finds, and does not tell that of SIMD.
# With the stack first, its overflow traps and overwrites nothing.
set(wasm_link_flags -O0 -Wl,--stack-first,-z,stack-size=262144,--strip-all)
