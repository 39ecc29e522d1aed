DeviceError = RuntimeError
