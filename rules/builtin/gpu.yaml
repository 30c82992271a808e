# GPU drivers, CUDA and NCCL.
version: 1
rules:
  - id: gpu-driver-mismatch
    category: infrastructure
    title: The GPU driver does not fit the CUDA libraries
    advice: The agent needs a newer driver or a reboot after a driver update. If the PR raises the CUDA version, choose one that the driver supports.
    priority: 46
    match:
      - text: Driver/library version mismatch
      - text: CUDA driver version is insufficient
      - text: cudaErrorInsufficientDriver
      - text: NVIDIA driver on your system is too old
      - text: unsupported display driver / cuda driver combination
      - text: forward compatibility was attempted on non supported HW
      - text: provided PTX was compiled with an unsupported toolchain
      - text: 'unsatisfied condition: cuda>='
      - text: NVMLError_LibRmVersionMismatch
      - text: cudaErrorUnsupportedPtxVersion
      - text: cudaErrorSystemDriverMismatch
      - text: API call is not supported in the installed CUDA driver
      - regex: 'CUDA_ERROR_SYSTEM_DRIVER_MISMATCH|CUDA_ERROR_UNSUPPORTED_PTX_VERSION|CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE'
    unless:
      - *python-warning
    examples:
      match:
        - 'cudaErrorInsufficientDriver: CUDA driver version is insufficient for CUDA runtime version'
      no_match:
        - 'NVIDIA-SMI 550.54.15    Driver Version: 550.54.15    CUDA Version: 12.4'

  - id: gpu-not-available
    category: infrastructure
    title: No GPU is available
    advice: Run the job on an agent with a working GPU and pass it to the container, or skip GPU tests where there is none.
    priority: 42
    match:
      - text: No CUDA GPUs are available
      - text: No HIP GPUs are available
      - text: no CUDA-capable device is detected
      - text: no ROCm-capable device is detected
      - text: cudaErrorNoDevice
      - text: hipErrorNoDevice
      - text: Found no NVIDIA driver on your system
      - text: couldn't communicate with the NVIDIA driver
      - text: Failed to initialize NVML
      - text: NVMLError_LibraryNotFound
      - text: NVMLError_DriverNotLoaded
      - text: CUDA driver library cannot be found
      - text: 'CudaSupportError: Error at driver init'
      - text: could not select device driver
      - text: on a CUDA device but torch.cuda.is_available() is False
      - text: CUDA driver initialization failed
      - text: 'RuntimeError: CUDA unknown error'
      - text: No supported gpu backend found
      - text: no GPUs found!
      - text: Unable to initialize backend 'cuda'
      - text: Unexpected error from cudaGetDeviceCount
      - text: 'unknown or invalid runtime name: nvidia'
      - text: no supported devices found for platform CUDA
      - text: Failed to initialize CUDA
      - text: CUDA driver is a stub library
      - text: NVML Shared Library Not Found
      - text: 'nvml error: driver not loaded'
      - text: unresolvable CDI devices
      - text: No devices were found
      - text: "Unknown backend: 'gpu' requested"
      - text: No visible GPU devices
      - text: 'cuInit failed: '
      - text: Failed to infer device type
      - regex: 'CUDA_ERROR_NO_DEVICE|CUDA_ERROR_NOT_INITIALIZED|CUDA_ERROR_STUB_LIBRARY'
      - regex: 'nvidia-container-cli: (?:initialization|device|mount|detection|ldcache) error'
      - text: 'nvidia-container-cli: load library failed'
      - text: Call to cuInit results in
    unless:
      - regex: '\w+Warning: |^\s*SKIPPED\b|failed call to cuInit|INFO:'
      - regex: '\b[WI] (?:tensorflow|external)/|\bWARNING\b|(?i:falling back)'
    examples:
      match:
        - 'RuntimeError: Found no NVIDIA driver on your system. Please check that you have an NVIDIA GPU and installed a driver'
        - 'docker: Error response from daemon: could not select device driver "" with capabilities: [[gpu]].'
      no_match:
        - 'E tensorflow/stream_executor/cuda/cuda_driver.cc:271] failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device is detected'

  - id: gpu-device-fault
    category: infrastructure
    title: The GPU is busy or faulty
    advice: Re-run on another agent, and have this one's GPU checked.
    priority: 44
    transient: true
    match:
      - text: uncorrectable ECC error encountered
      - text: cudaErrorECCUncorrectable
      - text: has fallen off the bus
      - text: GPU is lost
      - text: busy or unavailable
      - text: cudaErrorDevicesUnavailable
      - text: Unable to determine the device handle for GPU
      - text: uncorrectable NVLink error
      - text: system not yet initialized
      - regex: 'CUDA_ERROR_ECC_UNCORRECTABLE|CUDA_ERROR_SYSTEM_NOT_READY'
    unless:
      - *python-warning
    examples:
      match:
        - 'RuntimeError: CUDA error: CUDA-capable device(s) is/are busy or unavailable'
      no_match:
        - '| GPU  Name   Persistence-M | Bus-Id   Disp.A | Volatile Uncorr. ECC |'

  - id: cuda-illegal-access
    category: crash
    title: A GPU kernel crashed
    advice: A kernel used memory or an index out of range. Re-run with `CUDA_LAUNCH_BLOCKING=1` or under `compute-sanitizer` to find it; later CUDA errors follow from this one.
    priority: 43
    match:
      - text: an illegal memory access was encountered
      - text: cudaErrorIllegalAddress
      - text: device-side assert triggered
      - text: unspecified launch failure
      - text: an illegal instruction was encountered
      - text: 'CUDA error: misaligned address'
      - text: cudaErrorMisalignedAddress
      - text: Memory access fault by GPU node
      - regex: '========= Invalid __(?:global|shared|local)__ '
      - regex: 'CUDA_ERROR_ILLEGAL_ADDRESS|CUDA_ERROR_LAUNCH_FAILED'
    examples:
      match:
        - 'RuntimeError: CUDA error: device-side assert triggered'
      no_match:
        - Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.

  - id: cuda-no-kernel-image
    category: dependency
    title: The library does not support this GPU
    advice: Install or build the library for this GPU's compute capability, or run the job on a GPU that it supports.
    priority: 42
    match:
      - text: cudaErrorNoKernelImageForDevice
      - text: hipErrorNoBinaryForGpu
      - text: 'error: invalid device function'
      - text: only supports Ampere GPUs or newer
      - text: is only supported on GPUs with compute capability
      - text: cudaErrorInvalidDeviceFunction
      - text: too old to be supported by the triton GPU compiler
      - regex: 'CUDA_ERROR_NO_BINARY_FOR_GPU'
      - text: no kernel image is available
      - text: device kernel image is invalid
      - text: a PTX JIT compilation failed
      - regex: 'CU(?:BLAS|DNN)_STATUS_ARCH_MISMATCH|CUDA_ERROR_INVALID_(?:PTX|IMAGE)'
      - text: 'UnsupportedCUDAError: '
      - text: No operator found for `memory_efficient_attention
    unless:
      - *python-warning
    examples:
      match:
        - 'RuntimeError: CUDA error: no kernel image is available for execution on the device'
      no_match:
        - '-- Building for CUDA architectures: 80;90'

  - id: cuda-invalid-device
    category: config
    title: The code asks for a GPU that is not there
    advice: Check the device index against `CUDA_VISIBLE_DEVICES` and the number of GPUs on the agent.
    priority: 36
    match:
      - text: invalid device ordinal
      - text: Duplicate GPU detected
      - text: 'AssertionError: Invalid device id'
    examples:
      match:
        - 'RuntimeError: CUDA error: invalid device ordinal'
      no_match:
        - Using device ordinal 0

  - id: cuda-toolkit-missing
    category: dependency
    title: The CUDA toolkit is missing or the wrong version
    advice: Install the CUDA toolkit that the framework was built with, and point `CUDA_HOME` at it.
    priority: 40
    match:
      - text: CUDA_HOME environment variable is not set
      - text: CUDA_HOME does not exist
      - text: mismatches the version that was used to compile
      - text: No CMAKE_CUDA_COMPILER could be found
      - text: Failed to find nvcc
      - text: Could not find nvcc
      - text: libdevice not found at
      - text: 'NvvmSupportError:'
      - text: cuDNN version incompatibility
      - text: Loaded runtime CuDNN library
      - text: CUDA Setup failed despite
      - text: Specify CUDA_TOOLKIT_ROOT_DIR
      - text: Failed to auto-detect CUDA root directory
      - text: CUDA_PATH is set but CUDA wasn
      - text: CuPy failed to load lib
      - text: 'DynamicLibNotFoundError: '
      - text: Outdated CUDA installation found
      - text: The nvcc binary could not be located
      - text: does not match the version torch was compiled with
      - text: Cuda extensions are being compiled with a version of Cuda that does not
      - regex: 'Could not (?:load|locate) (?:library )?(?:lib)?cu(?:dnn|blas)\w*\.(?:so|dll)'
      - text: Unable to load any of {libcu
    unless:
      - *python-warning
    examples:
      match:
        - 'OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root.'
      no_match:
        - No CUDA runtime is found, using CUDA_HOME='/usr/local/cuda'

  - id: cuda-unsupported-target
    category: compile
    title: nvcc does not support this architecture or compiler
    advice: Choose GPU architectures and a host compiler that this CUDA version supports.
    priority: 40
    match:
      - regex: 'nvcc fatal +: '
      - text: unsupported GNU version!
      - text: unsupported Microsoft Visual Studio version!
      - text: 'ValueError: Unknown CUDA arch'
      - regex: 'ptxas (?:fatal|error) +: '
    examples:
      match:
        - "nvcc fatal   : Unsupported gpu architecture 'compute_35'"
      no_match:
        - "nvcc warning : The 'compute_50' architecture is deprecated"

  - id: cuda-library-error
    category: infrastructure
    title: A CUDA library call failed (`{{status}}`)
    advice: This often follows from too little GPU memory or from libraries that do not fit the driver. Check both, then the arguments of the call.
    priority: 24
    match:
      - regex: '\b(?P<status>CU(?:BLAS|DNN|SOLVER|SPARSE|FFT)_(?:STATUS_)?(?:NOT_INITIALIZED|INTERNAL_ERROR|EXECUTION_FAILED))'
      - text: 'CUDA error: initialization error'
      - text: 'CUDA error: unknown error'
      - text: Failed to get convolution algorithm
      - text: DNN library initialization failed
      - text: DNN library is not found
      - text: Unable to find a valid cuDNN algorithm
      - text: was unable to find an engine to execute this computation
      - text: cudaErrorInitializationError
      - text: cudaErrorUnknown
      - regex: 'CUDA_ERROR_UNKNOWN'
      - regex: 'Could not create cudnn handle|[Ff]ailed to create cublas handle'
      - regex: 'Blas [xS]?GEM[MV]\w* launch failed'
      - text: Attempting to perform BLAS operation using StreamExecutor without
      - text: Fail to find the dnn implementation
      - text: CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED
      - regex: '\bgpusolverDnCreate\(.*\) failed'
      - regex: 'RET_CHECK failure .* dnn != nullptr'
    unless:
      - *python-warning
      - regex: 'failed call to cuInit'
    examples:
      match:
        - 'RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED'
      no_match:
        - I cuda_dnn.cc:454] Loaded cuDNN version 8906

  - id: nccl-timeout
    category: timeout
    title: A collective operation timed out
    advice: One rank never reached the call. Look for an earlier error on another rank, or for a code path that only some ranks take.
    priority: 40
    match:
      - text: Watchdog caught collective operation timeout
      - text: Timed out initializing process group
      - text: watchdog got stuck for
      - regex: 'Timed out waiting \d+ms for (?:send|recv) operation'
      - regex: 'DistStoreError: (?:Timed out|Socket Timeout|wait timeout)'
      - regex: '\bRendezvousTimeoutError(?::|$)'
      - regex: 'Timed out after \d+ seconds waiting for clients'
      - text: failed to pass monitoredBarrier in
      - text: Some NCCL operations have failed or timed out
    examples:
      match:
        - '[Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=7, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600412 milliseconds before timing out.'
      no_match:
        - NCCL INFO comm 0x55d0 rank 0 nranks 2 - Init COMPLETE

  - id: nccl-error
    category: infrastructure
    title: NCCL could not communicate between GPUs
    advice: Re-run with `NCCL_DEBUG=INFO`. Check the container's shared memory, the network interface, and whether another rank failed first.
    priority: 34
    match:
      - regex: '\bnccl(?:SystemError|UnhandledCudaError|InternalError|RemoteError|InvalidUsage)\b:?'
      - text: NCCL communicator was aborted
      - text: 'NCCL error in:'
      - text: 'NCCL error: '
      - regex: 'NCCL Error \d+:'
      - text: NCCL failure
      - text: 'NCCL WARN NET/IB : Got completion'
        on_warning: true
      - text: NCCL WARN Cuda failure
        on_warning: true
      - text: Gloo connectFullMesh failed
      - text: NCCL operation failed
      - regex: 'NCCL_ERROR_(?:SYSTEM_ERROR|UNHANDLED_CUDA_ERROR|INTERNAL_ERROR|INVALID_USAGE|REMOTE_ERROR)'
      - regex: 'NCCL WARN .*(?:Connect to \S+ failed|no socket interface found|Call to \w+ failed|Connection closed by remote|failed to open socket)'
        on_warning: true
      - regex: '\bRendezvous(?:Connection|Closed)Error(?::|$)'
      - regex: 'gloo/transport/\S+\] (?:Connection closed by peer|Read error|connect )'
      - text: ProcessGroupNCCL is only supported with GPUs
      - text: is setting up NCCL communicator and retrieving ncclUniqueId
      - regex: '\bNCCL (?:Cuda|CUDA) failure \d'
      - regex: '\bUCX  ERROR .*(?:failed|no active messages transport)'
    unless:
      - regex: 'NCCL INFO'
    examples:
      match:
        - 'ncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.'
      no_match:
        - 'NCCL INFO NET/Plugin : No plugin found (libnccl-net.so), using internal implementation'

  - id: cuda-call-failed
    category: test
    title: A CUDA call or kernel launch was not valid
    advice: Check the launch size and the arguments. Re-run with `CUDA_LAUNCH_BLOCKING=1` to see which call failed.
    priority: 19
    match:
      - text: 'CUDA error: invalid configuration argument'
      - text: 'CUDA error: invalid argument'
      - text: too many resources requested for launch
      - text: cudaErrorInvalidValue
      - text: cudaErrorInvalidConfiguration
      - text: operation not permitted when stream is capturing
      - regex: 'CUDA_ERROR_INVALID_VALUE|CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES|CUBLAS_STATUS_INVALID_VALUE|CUDNN_STATUS_BAD_PARAM'
      - text: 'CUDA error: invalid resource handle'
      - text: 'CUDA error: operation not supported'
      - text: operation failed due to a previous error during capture
      - regex: 'CUDA_ERROR_INVALID_(?:HANDLE|CONTEXT)|CU(?:BLAS|DNN)_STATUS_NOT_SUPPORTED'
    unless:
      - *python-warning
      - *source-code
    examples:
      match:
        - 'RuntimeError: CUDA error: invalid configuration argument'
      no_match:
        - CUDA_LAUNCH_BLOCKING=1
