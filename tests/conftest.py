import signal

from hypothesis import HealthCheck, settings

# A run in the background inherits an ignored Ctrl+C, and would pass that on to what it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
