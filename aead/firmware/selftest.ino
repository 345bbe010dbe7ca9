// SPDX-License-Identifier: MIT
// Upload this, and open the serial monitor at 9600 baud.
#include <$prefix.h>

extern "C" int prefix_selftest(void (*put)(char));

static void put(char character) { Serial.write(character); }

void setup() {
    Serial.begin(9600);
    while (!Serial) {
    }
    prefix_selftest(put);
}

void loop() {}
