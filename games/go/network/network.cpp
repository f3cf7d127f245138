// Reads KataGo's model files. Each layer is a name, its sizes and its weights, in the order in which they are
// applied, and each must take as many channels as the one before it gives.
#include "games/go/network/network.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "games/go/network/model_reader.h"

namespace qiguan::go {
namespace {

// The model versions at which the file changed. All of these have the same inputs.
enum ModelVersion : std::uint8_t {
    oldest_version = 8,
    with_named_activations = 11,
    with_output_units = 13,
    with_deeper_pass = 15,
    newest_version = 16,
};

constexpr int most_blocks = 1000;
constexpr int widest_stem = 9;
constexpr int any_width = 0;

// The most weights, padding included, that a file of this size may allocate. Padding makes thin layers take
// many times their size in the file. The allowance is one weight for every two bytes, as in the densest text,
// plus a fixed amount for tiny networks.
std::size_t room_for_weights(std::size_t file_bytes) {
    constexpr std::size_t spare_weights = 1 << 20;
    return std::min(file_bytes / 2, limits::weights_bytes / sizeof(float)) + spare_weights;
}

class NetworkReader {
public:
    NetworkReader(std::string_view bytes, const search::Unpacking& go_on)
        : text_(bytes), go_on_(go_on), room_(room_for_weights(bytes.size())) {}

    Result<Network> read() {
        Network network;
        read_heading(network);
        const int channels = read_trunk(network);
        read_policy_head(network.policy, channels);
        read_value_head(network.value, channels);
        text_.expect_end();
        if (text_.fault()) return Failure{*text_.fault()};
        network.weight_count = text_.weight_count();
        return network;
    }

private:
    void skip(int words) {
        for (; words > 0; --words) text_.word();
    }

    int width(int expected) {
        return expected == any_width ? text_.integer(1, most_channels) : text_.integer(expected, expected);
    }

    // A row for each tap and input.
    Matrix layer(int taps, int inputs, int outputs) {
        const std::size_t needed =
            text_.fault() ? 0 : std::size_t{1} * taps * padded(inputs) * padded(outputs);
        if (needed > room_)
            text_.refuse_here(msg("The layers take too much memory for a file of this size."));
        if (text_.fault()) return {1, outputs};
        room_ -= needed;
        return text_.matrix(taps * inputs, outputs);
    }

    // For a file that may well be sound.
    void refuse_unsupported(const Message& reason) {
        text_.refuse(
            msg("{0} To run it through KataGo itself, put it in ~/.katago and add KataGo under Settings, "
                "Engines.",
                reason));
    }

    void read_heading(Network& network) {
        text_.name();
        version_ = parse_int(text_.word()).value_or(0);
        if (version_ < oldest_version || version_ > newest_version)
            return refuse_unsupported(
                msg("This network has model version {0}. Only KataGo's convolutional networks of "
                    "versions {1} to {2} can be used.",
                    version_, int{oldest_version}, int{newest_version}));
        width(plane_count);
        width(global_count);
        if (version_ >= with_output_units) {
            skip(3);
            network.lead_unit = text_.number();
            skip(3);
        }
        if (version_ < with_deeper_pass) return;
        if (text_.word() != "0")
            refuse_unsupported(msg(
                "This network imitates human players, and needs facts about them that it cannot be given."));
        expect_no_extensions(7);
    }

    // Fields that the format reserves for later kinds of network.
    void expect_no_extensions(int count) {
        for (; count > 0; --count)
            if (text_.word() != "0")
                refuse_unsupported(msg("This network uses a later extension of KataGo's format."));
    }

    int read_trunk(Network& network) {
        text_.name();
        const int block_count = text_.integer(1, most_blocks);
        const int channels = width(any_width);
        skip(4);  // widths that the layers repeat
        if (version_ >= with_deeper_pass) expect_no_extensions(6);
        const auto [extent, first_filters] = filters(plane_count, channels, widest_stem);
        network.patch_extent = extent;
        if (!text_.fault()) network.patches = patches_of(first_filters, extent);
        network.from_globals = dense_weights(global_count, channels);
        network.blocks = blocks(block_count, channels, false);
        network.last_norm = norm(channels);
        return channels;
    }

    std::vector<Block> blocks(int count, int channels, bool are_nested) {
        std::vector<Block> read;
        for (; count > 0 && !text_.fault(); --count) {
            const std::string_view kind = text_.word();
            const bool nests = kind == "nested_bottleneck_block" && !are_nested;
            if (!nests && kind != "ordinary_block" && kind != "gpool_block")
                refuse_unsupported(msg("This network has a block of the kind \"{0}\", which cannot be used.",
                                       excerpt(kind)));
            if (++blocks_read_ > most_blocks)
                text_.refuse(msg("This network has more than {0} blocks.", most_blocks));
            text_.name();
            const int nested_count = nests ? text_.integer(1, most_blocks) : 0;
            Block& block = read.emplace_back();
            block.first_norm = norm(channels);
            block.first = convolution(channels, any_width);
            const int middle = block.first.outputs();
            if (kind == "gpool_block") block.pooling_bias = pooling_bias(channels, middle);
            block.nested = blocks(nested_count, middle, true);
            block.second_norm = norm(middle);
            block.second = convolution(middle, channels);
            if (go_on_ && !go_on_(text_.share_read())) text_.refuse(msg("Unpacking was stopped."));
        }
        return read;
    }

    void read_policy_head(PolicyHead& head, int channels) {
        text_.name();
        head.first = convolution(channels, any_width);
        head.pooling_bias = pooling_bias(channels, head.first.outputs());
        head.norm = norm(head.first.outputs());
        head.to_moves = convolution(head.first.outputs(), any_width);
        int inputs = 3 * head.pooling_bias.convolution.outputs();
        if (version_ >= with_deeper_pass) {
            head.to_pass.push_back(dense(inputs, any_width));
            head.to_pass.back().norm.activation = activation();
            inputs = head.to_pass.back().weights.columns();
        }
        const int outputs = head.to_moves.outputs();
        head.to_pass.push_back({dense_weights(inputs, outputs), shift_by(Matrix(1, outputs))});
    }

    void read_value_head(ValueHead& head, int channels) {
        text_.name();
        head.first = convolution(channels, any_width);
        head.norm = norm(head.first.outputs());
        head.hidden = dense(3 * head.first.outputs(), any_width);
        head.hidden.norm.activation = activation();
        head.to_result = dense(head.hidden.weights.columns(), 3);
        head.to_scores = dense(head.hidden.weights.columns(), version_ == oldest_version ? 4 : 6);
        head.to_ownership = convolution(head.first.outputs(), 1);
    }

    PoolingBias pooling_bias(int inputs, int outputs) {
        PoolingBias read{convolution(inputs, any_width)};
        read.norm = norm(read.convolution.outputs());
        read.to_bias = dense_weights(3 * read.convolution.outputs(), outputs);
        return read;
    }

    std::pair<int, Matrix> filters(int inputs, int outputs, int widest) {
        text_.name();
        const int extent = text_.integer(1, INT16_MAX);
        const int breadth = text_.integer(1, INT16_MAX);
        width(inputs);
        outputs = width(outputs);
        const int dilation = text_.integer(1, INT16_MAX) * text_.integer(1, INT16_MAX);
        if (breadth != extent || extent % 2 == 0 || extent > widest || dilation != 1)
            refuse_unsupported(
                msg("This network has a {0}x{1} convolution with dilation {2}, which cannot be used.", extent,
                    breadth, dilation));
        return {extent, layer(extent * extent, inputs, outputs)};
    }

    Convolution convolution(int inputs, int outputs) {
        auto [extent, weights] = filters(inputs, outputs, 3);
        return {text_.fault() ? 1 : extent, std::move(weights)};
    }

    Matrix dense_weights(int inputs, int outputs) {
        text_.name();
        width(inputs);
        return layer(1, inputs, width(outputs));
    }

    Dense dense(int inputs, int outputs) {
        Matrix weights = dense_weights(inputs, outputs);
        text_.name();
        Matrix bias = text_.matrix(1, width(weights.columns()));
        return {std::move(weights), shift_by(std::move(bias))};
    }

    static BatchNorm shift_by(Matrix bias) {
        Matrix ones(1, bias.columns());
        std::fill_n(ones[0], ones.columns(), 1.0F);
        return {std::move(ones), std::move(bias), Activation::identity};
    }

    BatchNorm norm(int channels) {
        text_.name();
        width(channels);
        const float epsilon = text_.number();
        const bool has_scale = text_.integer(0, 1) == 1;
        const bool has_bias = text_.integer(0, 1) == 1;
        const Matrix mean = text_.matrix(1, channels);
        const Matrix variance = text_.matrix(1, channels);
        BatchNorm read = shift_by(Matrix(1, channels));
        if (has_scale) read.scale = text_.matrix(1, channels);
        if (has_bias) read.bias = text_.matrix(1, channels);
        for (int channel = 0; channel < channels; ++channel) {
            const float spread = variance[0][channel] + epsilon;
            if (spread <= 0) text_.refuse_here(msg("A variance is not positive."));
            read.scale[0][channel] /= spread > 0 ? std::sqrt(spread) : 1;
            read.bias[0][channel] -= read.scale[0][channel] * mean[0][channel];
        }
        read.activation = activation();
        return read;
    }

    Activation activation() {
        text_.name();
        const std::string_view kind = version_ >= with_named_activations ? text_.word() : "ACTIVATION_RELU";
        if (kind == "ACTIVATION_RELU") return Activation::relu;
        if (kind == "ACTIVATION_MISH") return Activation::mish;
        if (kind != "ACTIVATION_IDENTITY")
            refuse_unsupported(
                msg("This network has the activation \"{0}\", which cannot be used.", excerpt(kind)));
        return Activation::identity;
    }

    ModelReader text_;
    const search::Unpacking& go_on_;
    std::size_t room_;  // in weights
    int version_ = 0;
    int blocks_read_ = 0;
};

// A name, a version and two counts of inputs.
bool has_model_heading(std::string_view bytes) {
    constexpr std::size_t longest_heading = 200;
    ModelReader text(bytes.substr(0, longest_heading));
    text.name();
    for (int count = 0; count < 3; ++count) text.integer(0, INT16_MAX);
    return !text.fault();
}

}  // namespace

Result<Network> read_network(std::string_view bytes, const search::Unpacking& go_on) {
    if (!has_model_heading(bytes))
        return fail("This is not a KataGo network, whose name usually ends in .bin.gz or .txt.gz.");
    return NetworkReader(bytes, go_on).read();
}

}  // namespace qiguan::go
