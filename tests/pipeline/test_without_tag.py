"""Functions that stand in for the usual ones where there is no tag are measured and verified."""

import pytest

from aeadbench import api
from aeadbench.errors import UsageError
from support import command

TABLE = """vectors = ["vectors.txt"]
[without_tag]
ProcessPlaintext = "Scramble"
ProcessCiphertext = "Unscramble"
"""
STAND_INS = """
void Scramble(uint8_t *state, uint8_t *message, size_t length) {
    crypt((toy_state *)state, message, length, 0);
    AFTER;
}

void Unscramble(uint8_t *state, uint8_t *message, size_t length) {
    BEFORE;
    crypt((toy_state *)state, message, length, 1);
}
"""
WASTE = "for (volatile int i = 0; i < 100; i++) {}"


def with_stand_ins(toy, table=TABLE, more="", both="", **defines):
    """`both` changes the ciphertext alike on both sides, which a round trip cannot notice."""
    source = toy.directory / "toy.c"
    source.write_text(source.read_text() + STAND_INS)
    return toy.configure(table, more, **{"AFTER": both, "BEFORE": both} | defines)


def test_only_a_scenario_without_a_tag_runs_and_counts_the_stand_ins(toy):
    before = toy.configure(AFTER_DECRYPTING=WASTE).run("avr", "1a,1c").results
    after = with_stand_ins(toy, AFTER_DECRYPTING=WASTE).run("avr", "1a,1c").results
    assert after[0].cycles.decrypt < before[0].cycles.decrypt - 100 * 4
    assert after[0].code.decrypt < before[0].code.decrypt
    assert after[0].functions.keys() == before[0].functions.keys()
    assert after[0].digest == before[0].digest
    assert after[0].evidence.unchecked_instructions == 0
    assert after[1].cycles.decrypt > after[1].cycles.encrypt + 100 * 4


def test_their_state_has_a_size_of_its_own_which_is_enforced(toy):
    with_stand_ins(toy, TABLE + 'state_bytes = "2 * sizeof(toy_state)"')
    assert [row.ram.state for row in toy.run(scenarios="1a,1c").results] == [2 * 12, 12]
    row = toy.configure(TABLE + "state_bytes = 4", AFTER="", BEFORE="").row()
    assert row.status == "fault"
    assert "without a tag" in row.message


@pytest.mark.parametrize(
    ("both", "scenario", "phrase"),
    [
        ("if (length == 5) message[0] ^= 1", "1c", "5 bytes of message) without a tag"),
        ("if (length == 21) message[0] ^= 1", "1c", "scenario 19:21 without a tag"),
        ("if (length > 99) message[99] ^= 1", "1a", "from byte 99 of 102"),
        ("static int n; if (length && ++n > 4) message[0] ^= 1", "1c", "after reset"),
    ],
    ids=["at a vector", "at the sample", "beyond the vectors", "in a later message"],
)
def test_a_stand_in_that_gives_another_ciphertext_is_wrong(toy, both, scenario, phrase):
    row = with_stand_ins(toy, both=both).row(scenarios=scenario)
    assert row.status == "wrong-answer"
    assert "Scramble gave a wrong ciphertext" in row.message
    assert phrase in row.message


def test_a_wrong_receiver_is_named(toy):
    row = with_stand_ins(toy, BEFORE="if (length) message[0] ^= 1").row()
    assert "Unscramble gave a wrong plaintext" in row.message


def test_a_secret_branch_in_a_stand_in_is_found(toy):
    with_stand_ins(toy, AFTER="for (volatile int i = 0; length && i < message[0]; i++) {}")
    assert "Scramble" in toy.row().timing.detail
    ended = command("timing", toy.directory, "-p", "arm", "--opt", "O2", "--samples", "2", "-j1")
    assert (ended.code, "Scramble" in ended.out) == (1, True)


def test_an_implementation_may_decline_the_ciphers_stand_ins(toy):
    assert "global function Scramble, Unscramble" in toy.configure(TABLE).row().message
    assert toy.configure(TABLE, "without_tag = {}").row(scenarios="1a").status == "ok"


def test_a_function_that_needs_a_tag_has_no_stand_in(toy):
    with pytest.raises(UsageError, match=r"unknown key 'Finalize' in \[without_tag\]"):
        toy.configure(TABLE + 'Finalize = "Scramble"').run()


def test_ccm_without_a_tag_makes_the_7_aes_calls_of_ccm_star():
    """Scenario 1c takes 2 + 2 x 6 + 2 calls. AES is nearly all the work of the small version."""
    alone, whole = api.run(
        "aes-128-ccm", implementations="small", platforms="avr", scenarios="1a,1c", options="Os"
    ).results
    assert alone.cycles.total / whole.cycles.total == pytest.approx(7 / 16, rel=0.03)
