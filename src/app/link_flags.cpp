#include "app/link_flags.h"

namespace qiguan::app {

bool names_link(const Arguments& arguments) {
    return arguments.bluetooth || !arguments.adapter.empty() || !arguments.address.empty() ||
           !arguments.tcp.empty() || !arguments.socket.empty();
}

Result<net::Address> address_from(const Arguments& arguments) {
    if (!arguments.tcp.empty()) return net::tcp_address(arguments.tcp);
    if (!arguments.socket.empty()) return net::socket_address(arguments.socket);
    return net::bluetooth_address(arguments.address, arguments.adapter);
}

tui::LinkOptions link_options_from(const Arguments& arguments, const Settings& settings) {
    tui::LinkOptions link_options = tui::LinkOptions::from(settings);
    // A command means what it says, so a code left in the menus does not count.
    link_options.code = arguments.code;
    link_options.save_path = arguments.save;
    link_options.layout = arguments.layout;
    if (arguments.seed) link_options.seed = *arguments.seed;
    return link_options;
}

}  // namespace qiguan::app
