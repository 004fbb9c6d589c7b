import logging

import pytest

from config.logs import HideSecrets


@pytest.mark.parametrize(
    "path", ["/m/las_5ecret", "/api/lak_5e-cret", "/accounts/reset/MQ/5ecret/"]
)
def test_a_secret_in_a_path_is_kept_out_of_the_log(path):
    record = logging.makeLogRecord({"msg": "Failed: %s", "args": (path,)})

    assert HideSecrets().filter(record)
    assert record.getMessage().endswith("/[hidden]")
    assert "cret" not in record.getMessage()
