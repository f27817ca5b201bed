package io.colonnade.frameworks.boot;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;

interface Shops extends JpaRepository<Shop, Long> {
    List<Shop> findByNameContainingIgnoreCase(String part);
}
