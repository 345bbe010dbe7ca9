"""The layouts of CAVP, ACVP and Wycheproof, with the values of the toy cipher."""

import contextlib
import hashlib
import json
import random

import pytest

from aeadbench import api
from aeadbench.errors import UsageError
from aeadbench.find.ciphers import Selection, find_ciphers
from aeadbench.kinds import KINDS
from foreign.trees import nist
from support import LONG, ROOT
from toy import seal

CASES = ROOT / "tests/cases/vector-files"
KEY, NONCE, DATA, MESSAGE = b"12345678", b"abcd", b"ad", b"hello"
CIPHERTEXT, TAG = (sealed := seal(KEY, NONCE, DATA, MESSAGE))[:5], sealed[5:]
EMPTY_TAG, FORGED = seal(KEY, NONCE, b"", b""), bytes(8)
K, N, A, M, C, T, E, F = (
    value.hex() for value in (KEY, NONCE, DATA, MESSAGE, CIPHERTEXT, TAG, EMPTY_TAG, FORGED)
)
# Each file below holds these, and one vector with a tag of 4 bytes.
EXPECTED = [
    (True, KEY, NONCE, b"", b"", b"", EMPTY_TAG),
    (True, KEY, NONCE, DATA, MESSAGE, CIPHERTEXT, TAG),
    (False, KEY, NONCE, DATA, bytes(5), CIPHERTEXT, FORGED),
]


def lines(text):
    return text.replace("; ", "\n") + "\n"


GCM = lines(f"""# CAVS 14.0

[Keylen = 64]; [IVlen = 32]; [PTlen = 0]; [AADlen = 0]; [Taglen = 64]

Count = 0; Key = {K}; IV = {N}; CT = ; AAD = ; Tag = {E}; PT =

[Keylen = 64]; [IVlen = 32]; [PTlen = 40]; [AADlen = 16]; [Taglen = 32]

Count = 0; Key = {K}; IV = {N}; CT = {C}; AAD = {A}; Tag = {T[:8]}; PT = {M}

[Keylen = 64]; [IVlen = 32]; [PTlen = 40]; [AADlen = 16]; [Taglen = 64]

Count = 0; Key = {K}; IV = {N}; CT = {C}; AAD = {A}; Tag = {T}; PT = {M}

Count = 1; Key = {K}; IV = {N}; CT = {C}; AAD = {A}; Tag = {F}; FAIL""")

CCM = lines(f"""Nlen = 4

[Alen = 0, Plen = 0, Tlen = 8]

Key = {K}; Nonce = {N}

Count = 0; Adata = 00; CT = {E}; Result = Pass; Payload = 00

[Alen = 2, Plen = 5, Tlen = 4]

Key = {F}

Count = 1; Nonce = {N}; Adata = {A}; CT = {C}{T[:8]}; Result = Fail

[Alen = 2, Plen = 5, Tlen = 8]

Key = {K}

Count = 2; Nonce = {N}; Adata = {A}; CT = {C}{T}; Result = Pass (0); Payload = {M}

Count = 3; Nonce = {N}; Adata = {A}; CT = {C}{F}; Result = Fail (2 - CT changed)""")


def groups(*members):
    """Each is a group's members and those of its one test."""
    tests = (g | {"tests": [{"tcId": n} | t]} for n, (g, t) in enumerate(members, 1))
    return {"vsId": 7, "testGroups": list(tests)}


def wycheproof(*more):
    usual = {"key": K, "iv": N, "aad": A, "msg": M, "ct": C, "tag": T, "result": "valid"}
    empty = {"aad": "", "msg": "", "ct": "", "tag": E}
    changes = (empty, {}, {"tag": F, "result": "invalid"}, {"tag": T[:8]}, *more)
    return json.dumps(groups(*(({"type": "AeadTest"}, usual | c) for c in changes)), indent=1)


def acvp(direction, question, answer, message=40, data=16, tag=64):
    sizes = {"keyLen": 64, "ivLen": 32, "payloadLen": message, "aadLen": data, "tagLen": tag}
    return sizes | {"direction": direction}, {"key": K, "iv": N, "aad": A} | question, answer


ACVP = [
    acvp("decrypt", {"aad": "", "tag": E}, {"testPassed": True}, message=0, data=0),
    acvp("encrypt", {"pt": M}, {"ct": C, "tag": T}),
    acvp("decrypt", {"ct": C + F}, {"testPassed": False}),
    acvp("encrypt", {"pt": M}, {"ct": C + T[:8]}, tag=32),
]
PROMPT = groups(*((group, question) for group, question, _ in ACVP))
ANSWERS = groups(*(({}, answer) for *_, answer in ACVP))
FILES = {
    "gcm": {"gcm.rsp": GCM},
    "ccm": {"ccm.rsp": CCM.replace("\n", "\r\n")},
    "wycheproof": {"toy_test.json": wycheproof()},
    "acvp": {"internalProjection.json": json.dumps(groups(*((g, q | a) for g, q, a in ACVP)))},
    "acvp in two files": {
        "prompt.json": json.dumps([{"acvVersion": "1.0"}, PROMPT]),
        "expectedResults.json": json.dumps(ANSWERS),
    },
}


def listing(toy, files, named=None, **defines):
    for name, text in files.items():
        (toy.directory / name).write_text(text)
    return toy.configure(f"vectors = {json.dumps(named or [*files])}", **defines)


def cipher_of(toy):
    return find_ciphers(Selection((str(toy.directory),))).ciphers[0]


def values(cipher):
    return [(v.is_valid, *v.inputs.values(), *v.outputs.values()) for v in cipher.vectors]


def check(cipher, *files):
    return api.check(
        cipher,
        vectors=files,
        platforms="arm",
        options="O2",
        scenarios="4" if cipher == "sha-256" else "4:4",
        implementations="small,portable,ref",
        jobs=1,
    )


@pytest.mark.parametrize("form", FILES)
def test_each_layout_gives_its_vectors_and_counts_the_others(toy, form):
    for named in ([*FILES[form]], [*FILES[form]][-1:]):
        cipher = cipher_of(listing(toy, FILES[form], named))
        assert (values(cipher), cipher.vectors_passed_over) == (EXPECTED, 1)
        assert len({vector.number for vector in cipher.vectors}) == 3


@pytest.mark.parametrize(
    "change",
    [
        {"result": "acceptable"},
        {"secondKey": K},
        {"testType": "MCT"},
        {"payloadLen": 37},
        {"tagLen": 63},
        {"key": K + K},
        {"iv": "", "result": "invalid"},
    ],
)
def test_a_test_that_is_not_for_this_cipher_is_passed_over(toy, change):
    cipher = cipher_of(listing(toy, {"a.json": wycheproof(change)}))
    assert (values(cipher), cipher.vectors_passed_over) == (EXPECTED, 2)


def test_hashes_are_read_by_their_lengths_in_bits(tmp_path):
    digests = [hashlib.sha256(message).hexdigest() for message in (b"", b"\0")]
    cases = [(0, "00", digests[0]), (5, "48", digests[0]), (8, "00", digests[1])]
    text = "".join(f"Len = {n}\nMsg = {m}\nMD = {d}\n\n" for n, m, d in cases)
    tests = groups(*(({"testType": "AFT"}, {"len": n, "msg": m, "md": d}) for n, m, d in cases))
    sha = find_ciphers(Selection(("sha-256",))).ciphers[0]
    for content in (f"[L = 32]\n{text}", f"[L = 256]\n{text}", text, json.dumps(tests)):
        (tmp_path / "file").write_text(content)
        cipher = KINDS["hash"].with_vectors(sha, [tmp_path / "file"])
        found = [(message, digest.hex()) for _, message, digest in values(cipher)]
        assert (found, cipher.vectors_passed_over) == ([(b"", digests[0]), (b"\0", digests[1])], 1)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.rsp": GCM.removesuffix("FAIL\n")}, r"a\.rsp:\d+: this vector has no 'PT'"),
        ({"a.rsp": GCM[:-8]}, "has no 'PT'"),
        ({"a.rsp": GCM.replace(E, E[2:])}, "'Tag' has 7 bytes where 8"),
        ({"a.rsp": CCM.replace(f"Key = {F}", "")}, "has no 'Key'"),
        ({"a.rsp": CCM.replace(f"{C}{T}\n", f"{C}{T[2:]}\n")}, "'CT' has 12 bytes where 13"),
        ({"a.rsp": CCM.replace("Result = Fail\n", "Result = Maybe\n")}, "is not a line"),
        ({"a.rsp": "[Keylen = 64]\nSeed = 00\n"}, "Monte Carlo"),
        ({"a.rsp": "[Keylen = 64]\n"}, "no vectors"),
        ({"a.json": wycheproof()[:-9]}, "damaged or not JSON"),
        ({"a.json": '{"testGroups": [1]}'}, "no vectors"),
        ({"a.json": wycheproof({"result": "good"})}, "tcId 5: 'result' must be valid or"),
        ({"a.json": wycheproof({"key": 5})}, "tcId 5: 'key' must be text"),
        ({"a.json": wycheproof({"key": "xy"})}, "tcId 5: 'Key' must be an even number"),
        ({"prompt.json": json.dumps(PROMPT)}, "side by side"),
        (
            {
                "prompt.json": json.dumps(PROMPT),
                "expectedResults.json": json.dumps(ANSWERS | {"vsId": 8}),
            },
            "answers other tests",
        ),
        (
            {"a.rsp": GCM, "b.json": wycheproof().replace(K, K + K)},
            r"b\.json: none of its 4 .*key_bytes = 8",
        ),
        ({"a.json": wycheproof().replace('"valid"', '"invalid"')}, "add a file with valid ones"),
    ],
)
def test_a_file_that_is_damaged_or_of_no_use_is_refused(toy, files, message):
    with pytest.raises(UsageError, match=message):
        cipher_of(listing(toy, files))


@pytest.mark.parametrize("form", ["gcm", "ccm", "wycheproof", "acvp"])
def test_damage_gives_an_error_or_well_formed_vectors(toy, form):
    ((name, text),), generator = FILES[form].items(), random.Random(form)
    cipher = cipher_of(toy)
    for _ in range(1000 if LONG else 60):
        place = generator.randrange(len(text))
        damaged = text[:place] + generator.choice(["", "0", "\n", '"', "[]"]) + text[place + 1 :]
        toy.vectors.write_text(generator.choice([damaged, text[:place]]))
        with contextlib.suppress(UsageError):
            for _, key, _, _, message, ciphertext, tag in values(
                KINDS["aead"].with_vectors(cipher, [toy.vectors])
            ):
                assert (len(key), len(tag), len(message)) == (8, 8, len(ciphertext)), name


@pytest.mark.parametrize(
    ("cipher", "name", "verdict"),
    [
        ("aes-128-gcm", "gcm-decrypt.rsp", "ok, 6 vectors (3 invalid, and rejected)\n"),
        ("aes-128-gcm", "gcm-wycheproof.json", "ok, 3 vectors (1 invalid, and rejected)\n"),
        ("sha-256", "sha256.rsp", "ok, 4 vectors\n"),
    ],
)
def test_bundled_primitives_pass_files_in_published_layouts(cipher, name, verdict):
    assert verdict in check(cipher, CASES / name).text()


def test_check_counts_other_sizes_where_only_the_compiler_knows_the_right_ones(tmp_path):
    folder, file = nist(tmp_path), tmp_path / "a.rsp"
    file.write_text(CCM)
    assert "3 vectors (1 invalid, and rejected); 1 passed over" in check(folder, file).text()
    file.write_text(wycheproof().replace(K, K + K))
    report = check(folder, file)
    assert (report.has_failures, "none of its 4 vectors" in report.text()) == (True, True)


def test_an_invalid_vector_is_run_however_many_there_are(toy):
    """One is called invalid and is not, so a right cipher accepts it."""
    many = [{"tag": f"{n:016x}", "result": "invalid"} for n in range(150)]
    many.insert(77, {"result": "invalid"})
    row = listing(toy, {"a.json": wycheproof(*many)}).row()
    assert row.status == "wrong-answer"
    assert "vector 82 (a.json:tcId 82" in row.message
    assert "accepted" in row.message


def test_scenario_0_shows_no_invalid_vector(toy):
    listing(toy, {"a.json": wycheproof({"aad": "00", "ct": "00", "result": "invalid"})})
    row = toy.row(scenarios="0")
    assert (row.status, "Measured on vector 2 " in row.notes[0]) == ("ok", True)
    with pytest.raises(UsageError, match=r"vector 3 .*invalid"):
        toy.run(scenarios="0", vector=3)
