# with_LIBRARY has each cause's slow loop and its remedy, whose marked lines a report shows.
remedy_table = custom_target(
  input: ['extract.py', 'with_cuda.cu', 'with_cupy.py', 'with_jax.py', 'with_numba.py',
          'with_pytorch.py'],
  output: 'cs-remedy-table.h', capture: true, command: [find_program('python3'), '@INPUT@'],
)
