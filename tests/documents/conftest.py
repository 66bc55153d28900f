import pytest

from reasoner.documents.theories import gather
from reasoner.session import Session


@pytest.fixture
def document():
    return lambda premises: gather(premises, Session(60))


@pytest.fixture
def sentences(document):
    return lambda premises: [line.text for line in document(premises).sentences]
