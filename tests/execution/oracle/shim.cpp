// Gives a CPU build of torch a device guard, hooks and an allocator of host memory labelled cuda:N.
#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <c10/core/CPUAllocator.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <c10/core/impl/alloc_cpu.h>
#include <cstring>
using namespace c10;
namespace {
int count = 2;
thread_local DeviceIndex current = 0;
Device gpu(DeviceIndex i) { return Device(kCUDA, i); }

struct Guard final : impl::DeviceGuardImplInterface {
  DeviceType type() const override { return kCUDA; }
  Device getDevice() const override { return gpu(current); }
  Device exchangeDevice(Device d) const override { auto old = getDevice(); setDevice(d); return old; }
  void setDevice(Device d) const override {
    TORCH_CHECK(d.index() < count, "CUDA error: invalid device ordinal");
    uncheckedSetDevice(d);
  }
  void uncheckedSetDevice(Device d) const noexcept override { if (d.has_index()) current = d.index(); }
  Stream getStream(Device d) const override { return Stream(Stream::DEFAULT, d.has_index() ? d : getDevice()); }
  Stream getDefaultStream(Device d) const override { return getStream(d); }
  Stream getNewStream(Device d, int) const override { return getStream(d); }
  Stream exchangeStream(Stream s) const override { return s; }
  DeviceIndex deviceCount() const noexcept override { return count; }
  void record(void**, const Stream&, const DeviceIndex, const EventFlag) const override {}
  void block(void*, const Stream&) const override {}
  bool queryEvent(void*) const override { return true; }
  bool queryStream(const Stream&) const override { return true; }
  void synchronizeStream(const Stream&) const override {}
  void synchronizeDevice(const DeviceIndex) const override {}
};

struct HostMemory final : Allocator {
  DataPtr allocate(size_t n) override { void* p = alloc_cpu(n); return {p, p, &free_cpu, gpu(current)}; }
  void copy_data(void* to, const void* from, size_t n) const override { std::memcpy(to, from, n); }
} memory;

struct Rng final : at::CPUGeneratorImpl {
  explicit Rng(DeviceIndex i) { device_ = gpu(i); }
};

struct Hooks final : at::CUDAHooksInterface {
  explicit Hooks(at::CUDAHooksArgs) {}
  void init() const override {}
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasCUDA() const override { return true; }
  bool hasPrimaryContext(DeviceIndex) const override { return true; }
  DeviceIndex deviceCount() const override { return count; }
  int getNumGPUs() const override { return count; }
  DeviceIndex current_device() const override { return current; }
  DeviceIndex getCurrentDevice() const override { return current; }
  Allocator* getCUDADeviceAllocator() const override { return &memory; }
  Allocator* getPinnedMemoryAllocator() const override { return GetCPUAllocator(); }
  at::Generator getNewGenerator(DeviceIndex i) const override { return at::make_generator<Rng>(i); }
};
}  // namespace
namespace at { C10_REGISTER_TYPED_CLASS(CUDAHooksRegistry, "CUDAHooks", Hooks) }

extern "C" {
void oracle_start() { impl::registerDeviceGuard(kCUDA, new Guard); SetAllocator(kCUDA, &memory); }
void oracle_set_count(int n) { count = n; }
int oracle_get_device() { return current; }
void oracle_set_device(int i) { current = i; }
// Turn a new, empty CPU tensor into an empty tensor on the current pretend GPU.
void oracle_relabel(TensorImpl* t) {
  auto fresh = at::detail::empty_generic(
      IntArrayRef{0}, &memory, DispatchKeySet(DispatchKey::CUDA), t->dtype().toScalarType(), std::nullopt);
  t->shallow_copy_from(fresh.getIntrusivePtr());
}
}
