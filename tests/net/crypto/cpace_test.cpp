// The values are the test vectors of draft-irtf-cfrg-cpace-21, appendix B.3.
#include "net/crypto/cpace.h"

#include "net/crypto/ristretto.h"
#include "tests/support/testing.h"

namespace qiguan::net {

TEST_CASE("CPace gives the draft's generator, shares and session key") {
    const Bytes session_id = from_hex("7e4b4791d6a8ef019b936c79fb7f2c57");
    const Bytes channel_id = from_hex("0b415f696e69746961746f720b425f726573706f6e646572");
    const Bytes generator = cpace::generator("Password", channel_id, session_id);
    CHECK(to_hex(generator) == "222b6b195fe84b1652badb6f6a3ae3d24341e7306967f0b8115b40d5698c7e56");

    const Bytes scalar_a = from_hex("da3d23700a9e5699258aef94dc060dfda5ebb61f02a5ea77fad53f4ff0976d08");
    const Bytes scalar_b = from_hex("d2316b454718c35362d83d69df6320f38578ed5984651435e2949762d900b80d");
    const cpace::Share a{ristretto::multiply(scalar_a, generator), "ADa"};
    const cpace::Share b{ristretto::multiply(scalar_b, generator), "ADb"};
    CHECK(to_hex(a.point) == "d6bac480f2c386c394efc7c47adb9925dcd2630b64f240c50f8d0eec482b9157");
    CHECK(to_hex(b.point) == "3ea7e0b19560d7c0b0f5734f63b955286dfa8232b5ebe63324e2d9e7433f7258");

    const Bytes shared = ristretto::multiply(scalar_a, b.point);
    CHECK(to_hex(shared) == "80b69a8a76457ab6a4d7f887a4bf6b55a2f80ac19c333f917a05fc9887c8b40f");
    CHECK(ristretto::multiply(scalar_b, a.point) == shared);
    CHECK(to_hex(cpace::session_key(session_id, shared, a, b)) ==
          "b69effbf61b51d56401c0f65601abe428de8206feaaf0e32198896dcae7b35cd"
          "2b38950a39dfd5d4a79164614c2984f7daa460b588c1e80c3fa2068af7900447");
}

TEST_CASE("CPace refuses the draft's invalid points") {
    const auto times = [](const char* point) {
        const Bytes scalar = from_hex("7cd0e075fa7955ba52c02759a6c90dbbfc10e6d40aea8d283e407d88cf538a05");
        return to_hex(ristretto::multiply(scalar, from_hex(point)));
    };
    CHECK(times("2c3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c") ==
          "7c13645fe790a468f62c39beb7388e541d8405d1ade69d1778c5fe3e7f6b600e");
    CHECK(times("2b3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c").empty());
    CHECK(times("0000000000000000000000000000000000000000000000000000000000000000").empty());
    CHECK(times("2c3c").empty());
}

}  // namespace qiguan::net
