#include "games/catalog.h"

#include "games/go/go.h"
#include "games/junqi/junqi.h"
#include "games/othello/othello.h"
#include "games/xiangqi/xiangqi.h"

namespace qiguan {

const Catalog& catalog() {
    static const Catalog games{&xiangqi::kind(), &go::kind(), &othello::kind(), &junqi::kind()};
    return games;
}

}  // namespace qiguan
