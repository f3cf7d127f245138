// Small KataGo model files with seeded weights, which have every kind of layer that their version allows.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>

#include "core/base/random.h"

namespace qiguan::go {

class ModelWriter {
public:
    ModelWriter(int version, bool binary) : version_(version), binary_(binary) {
        text_ = fmt::format("tiny {} 22 19\n{}{}", version, version >= 13 ? "20 20 20 10 40 0.25 30\n" : "",
                            version >= 15 ? "0 0 0 0 0 0 0 0\n" : "");
        text_ += fmt::format("trunk 3 20 12 12 6 6\n{}", version >= 15 ? "0 0 0 0 0 0\n" : "");
        convolution(version == 8 ? 5 : 3, 22, 20);
        dense(19, 20);
        block(20, 12, false);
        block(20, 12, true);
        version >= 11 ? nested_block(20, 10) : block(20, 12, false);
        norm(20);
        heads(20);
    }

    const std::string& text() const { return text_; }

private:
    void numbers(int count, double middle, double reach) {
        if (binary_) text_ += "@BIN@";
        for (; count > 0; --count) {
            const auto number = static_cast<float>(middle + reach * (2 * random_.fraction() - 1));
            text_ += binary_ ? std::string(reinterpret_cast<const char*>(&number), sizeof number)
                             : fmt::format("{} ", number);
        }
        text_ += '\n';
    }

    void convolution(int extent, int inputs, int outputs) {
        text_ += fmt::format("conv {0} {0} {1} {2} 1 1\n", extent, inputs, outputs);
        numbers(extent * extent * inputs * outputs, 0, 3 / std::sqrt(inputs) / extent);
    }

    void dense(int inputs, int outputs, bool has_bias = false) {
        text_ += fmt::format("dense {} {}\n", inputs, outputs);
        numbers(inputs * outputs, 0, 1 / std::sqrt(inputs));
        if (!has_bias) return;
        text_ += fmt::format("bias {}\n", outputs);
        numbers(outputs, 0, 0.3);
    }

    void activation() { text_ += version_ >= 11 ? "act ACTIVATION_MISH\n" : "act\n"; }

    void norm(int channels) {
        text_ += fmt::format("norm {} 0.001 1 1\n", channels);
        for (const double middle : {0, 1, 1, 0}) numbers(channels, middle, 0.3);
        activation();
    }

    void pooling_bias(int extent, int inputs, int outputs) {
        convolution(extent, inputs, 6);
        norm(6);
        dense(18, outputs);
    }

    void block(int channels, int middle, bool pools) {
        text_ += pools ? "gpool_block block\n" : "ordinary_block block\n";
        norm(channels);
        convolution(3, channels, middle);
        if (pools) pooling_bias(3, channels, middle);
        norm(middle);
        convolution(3, middle, channels);
    }

    void nested_block(int channels, int middle) {
        text_ += "nested_bottleneck_block block 2\n";
        norm(channels);
        convolution(1, channels, middle);
        block(middle, 7, true);
        block(middle, middle, false);
        norm(middle);
        convolution(1, middle, channels);
    }

    void heads(int channels) {
        const int policies = version_ >= 16 ? 4 : version_ >= 12 ? 2 : 1;
        text_ += "policy\n";
        convolution(1, channels, 8);
        pooling_bias(1, channels, 8);
        norm(8);
        convolution(1, 8, policies);
        if (version_ >= 15) {
            dense(18, 8, true);
            activation();
        }
        dense(version_ >= 15 ? 8 : 18, policies);

        text_ += "value\n";
        convolution(1, channels, 9);
        norm(9);
        dense(27, 11, true);
        activation();
        dense(11, 3, true);
        dense(11, version_ == 8 ? 4 : 6, true);
        convolution(1, 9, 1);
    }

    int version_;
    bool binary_;
    Random random_{7};
    std::string text_;
};

inline std::string tiny_model(int version = 8, bool binary = true) {
    return ModelWriter(version, binary).text();
}

}  // namespace qiguan::go
