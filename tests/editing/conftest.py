import pytest

from afp_engine.editing import Edits
from afp_engine.store import schema
from afp_engine.store.database import connect
from afp_engine.store.settings import FOLDER_VARIABLE, StoreSettings
from tests.editing.desk import Desk


@pytest.fixture(scope="session")
def database(tmp_path_factory):
    """Migrated once, since the record keeps each folder's edits apart."""
    engine = connect(StoreSettings.read({FOLDER_VARIABLE: str(tmp_path_factory.mktemp("store"))}))
    yield engine
    engine.dispose()


@pytest.fixture
def desk(tmp_path, database):
    with database.begin() as connection:
        connection.execute(schema.conversations.delete())
    return Desk(tmp_path / "kb", Edits(database))
