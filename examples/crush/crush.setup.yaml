format: 1
env: {CRUSH_DISABLE_PROVIDER_AUTO_UPDATE: "1", CRUSH_DISABLE_METRICS: "1"}
files:
  path: .config/crush/crush.json
  merge: |
    {"providers": {"mock": {"type": "openai-compat", "base_url": "{api}/v1", "api_key": "{key}",
      "models": [{"id": "mock-model", "name": "Mock", "context_window": 128000, "default_max_tokens": 4000}]}}}
