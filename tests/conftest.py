import signal

from hypothesis import HealthCheck, settings

# A run in the background inherits an ignored Ctrl+C, and would pass that on to what it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)
# So does a hang-up under nohup. A handler that does nothing is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
