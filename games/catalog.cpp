#include "games/catalog.h"

#include "games/othello/othello.h"
#include "games/xiangqi/xiangqi.h"

namespace qiguan {

const Catalog& catalog() {
    static const Catalog games{&xiangqi::kind(), &othello::kind()};
    return games;
}

}  // namespace qiguan
