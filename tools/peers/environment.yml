# Pinned, so that ratios from different days have the same denominator.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - ml_dtypes
  - numpy=2.4.6
  - onnx=1.22.0
  - onnxruntime=1.26.0=*cpu
  - pytorch=2.13.0=cpu_mkl*
  - tabulate=0.10.0
