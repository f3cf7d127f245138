# Benchmarks. tests/bench/NAME.cpp, or the folder tests/bench/NAME/, builds as build/bench/NAME.

bench_objects = $(call objects_in,tests/bench/$1 tests/bench/$1.cpp)

$(BUILD)/bench/%: $$(call bench_objects,$$*) $(call objects_in,src/core src/search games)
	$(if $(call bench_objects,$*),,$(error There is no benchmark tests/bench/$*))
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)
