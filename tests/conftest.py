import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("CGED_CORPORA")
    if not folder:
        pytest.skip("needs the corpora: set CGED_CORPORA to their folder")
    return Path(folder).resolve()
