"""The English of written rules."""

import pytest

from reasoner import Theory


@pytest.mark.parametrize(
    ("premises", "question", "expected"),
    [
        line.split(" | ")
        for line in """
No barge shall moor. Otter is a barge. | Otter may moor. | contradicted
No barge is required to moor. Otter is a barge. | Otter may moor. | open
No barge must moor. Otter is a barge. | Otter may moor. | open
Rifles must be unloaded. Bess is a rifle. | Bess may be loaded. | contradicted
A guest may be unmarried. Bo is a guest. | Bo may be married. | open
Tickets may be non-refundable. T1 is a ticket. | T1 may be refundable. | open
Drivers must stop and not smoke. Bo is a driver. | Bo may smoke. | contradicted
Guests must not eat or drink in the library. Bo is a guest. | Bo may eat. | open
Guests must not eat or drink in the library. Bo is a guest. | Bo may eat in the library. | contradicted
Monks may enter without paying. Bo is a monk. | Bo may pay. | open
While the gate is open, Bo must wait. | The gate is open. | open
While the gate is open, Bo must wait. The gate is open. | Bo must wait. | entailed
If they are late, monks must fast. Bo is a monk. Bo is late. | Bo must fast. | entailed
Monks may sing even if they are hoarse. Bo is a monk. | Bo may sing. | entailed
A guest may stay only if the abbot snores. Bo is a guest. Bo may stay. | The abbot snores. | entailed
The master of a barge must sign. Otter is a barge. Bo is the master of Otter. | Bo must sign. | entailed
Every story must carry a byline, except editorials. S1 is a story. | S1 must carry a byline. | open
Every guest must pay, save for monks. Bo is a guest. Bo is not a monk. | Bo must pay. | entailed
Every pit must be shored. It must also be fenced. P1 is a pit. | P1 must be fenced. | entailed
Cuts are to be covered. C1 is a cut. | C1 must be covered. | entailed
It is fine for guests to smoke. Bo is a guest. | Bo may smoke. | entailed
It is not acceptable for guests to smoke. Bo is a guest. | Bo may smoke. | contradicted
Guests are under no obligation to sing. Bo is a guest. | Bo must sing. | contradicted
Walking poles are banned. | Bo may walk. | open
Monks are exempt from parking charges. Bo is a monk. | Bo must park. | open
Every claim must have a deposit, which is returned if the claim succeeds. C1 is a claim. | C1 succeeds. | open
Veteran: a runner who is 50 or older. Bo is a runner. Bo is 60 years old. | Bo is a veteran. | entailed
A "Senior Monk" is a monk who is over 50. Senior Monks may nap. Bo is a monk. Bo is 60. | Bo may nap. | entailed
"Spares" are tyres, chains and grips. Spares must be oiled. C1 is a chain. | C1 must be oiled. | entailed
Each claim must show (a) the code and (b) the date. C1 is a claim. | C1 must show the date. | entailed
The bell rang at 9.30 a.m. | The bell rang at 9:30 am. | entailed
Estimates are opinions and nothing more. E1 is an estimate. | E1 is an opinion. | entailed
Bo is taller than Al. | Bo is much taller than Al. | open
Rex is a bulldog, and every dog barks. Bo is a dog. | Bo barks. | entailed
Jo smokes and Bo coughs. | Jo smokes. | entailed
Bo must log all expected and unexpected errors. E1 is an expected error. | Bo must log E1. | entailed
Bo is far taller than Al. | Bo is taller than Al. | entailed
Guests must sing. However, this does not apply to monks. Bo is a guest. Bo is a monk. | Bo must sing. | open
Guests must sing. This does not apply to monks. Bo is a guest. Bo is no monk. | Bo must sing. | entailed
""".strip().splitlines()
    ],
)
def test_rules(premises, question, expected):
    assert Theory(premises).verdict(question) == expected
