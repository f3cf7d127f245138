# The suite that needs a kernel with Bluetooth. It borrows the harness of the end-to-end tests.

bluetooth_needs := $(addprefix tests/e2e/,home.cpp link_games.cpp process.cpp terminal.cpp)

# Each call boots a machine of its own. The tests of pairing run with BlueZ's stock settings.
in_emulator = WITH_BLUETOOTH_TIMEOUT=600 tests/bluetooth/with-bluetooth \
              tests/bluetooth/run $(BUILD)/qiguan $(BUILD)/tests/bluetooth $1

.PHONY: check-bluetooth

check-bluetooth: ## Install an emulator, and play over two virtual Bluetooth adapters in it. [ARGS='"name*"']
	@$(setup) install play test bluetooth
	@$(MAKE) $(BUILD)/qiguan $(BUILD)/tests/bluetooth
	$(if $(ARGS),$(call in_emulator,$(ARGS)),WITH_BLUETOOTH_REPAIRING=always $(call in_emulator,'[bluetooth]'))
	$(if $(ARGS),,$(foreach tag,pairing refusal unanswered departed,$(call in_emulator,'[$(tag)]') &&) true)
