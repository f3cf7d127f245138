#include "games/catalog.h"

#include "games/othello/othello.h"

namespace qiguan {

const Catalog& catalog() {
    static const Catalog games{&othello::kind()};
    return games;
}

}  // namespace qiguan
