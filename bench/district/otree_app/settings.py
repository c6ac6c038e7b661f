"""An oTree project. The benchmark copies it to a throwaway folder, and runs it in oTree's own environment."""

import secrets

SESSION_CONFIGS = [{"name": "home_range", "app_sequence": ["home_range"], "num_demo_participants": 1}]
SESSION_CONFIG_DEFAULTS = {
    "real_world_currency_per_point": 0,
    "participation_fee": 0,
    "rules": "",
    "seed": "",
}
LANGUAGE_CODE = "en"
SECRET_KEY = secrets.token_hex()
