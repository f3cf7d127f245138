#include "games/catalog.h"

#include "games/go/go.h"
#include "games/junqi/four/junqi4.h"
#include "games/junqi/two/junqi.h"
#include "games/othello/othello.h"
#include "games/xiangqi/xiangqi.h"

namespace qiguan {

const Catalog& catalog() {
    static const Catalog games{&xiangqi::kind(), &go::kind(), &othello::kind(), &junqi::kind(),
                               &junqi::four::kind()};
    return games;
}

}  // namespace qiguan
