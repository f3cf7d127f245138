// The player's one database, in the data folder. To keep something more in it, append a migration.
#pragma once

#include <functional>
#include <string>

#include "core/storage/database.h"

namespace qiguan {

std::string player_database_path();
bool has_player_database();

// Opens it for the length of `work`, so any thread may call this, and other programs may use it meanwhile.
// A damaged one is set aside, `on_damage` is told where it went, and `work` runs again on a new one.
Result<void> with_player_database(const std::function<Result<void>(Database&)>& work,
                                  const std::function<void(const Message&)>& on_damage);

}  // namespace qiguan
