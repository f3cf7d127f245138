#include "games/catalog.h"

namespace qiguan {

const Catalog& catalog() {
    static const Catalog games{};
    return games;
}

}  // namespace qiguan
