#pragma once

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <stdexcept>

namespace lanewise {

/// A small part of C++26's std::inplace_vector. Creating a primitive has a budget of about a
/// microsecond, which leaves no time to allocate, or to touch unused capacity.
template <class T, size_t capacity>
class InplaceVector {
    static_assert(std::is_trivially_destructible_v<T>);

public:
    InplaceVector() {} // NOLINT(modernize-use-equals-default): that would zero the storage.
    InplaceVector(std::initializer_list<T> items) {
        for (const T &item : items) push_back(item);
    }
    InplaceVector(const InplaceVector &other) { *this = other; }
    InplaceVector &
    operator=(const InplaceVector &other) { // NOLINT(bugprone-unhandled-self-assignment)
        size_ = other.size_;
        for (size_t k = 0; k < size_; ++k) new (items_ + k) T(other[k]);
        return *this;
    }

    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T *begin() { return items_; }
    T *end() { return items_ + size_; }
    const T *begin() const { return items_; }
    const T *end() const { return items_ + size_; }
    T &operator[](size_t index) { return items_[index]; }
    const T &operator[](size_t index) const { return items_[index]; }
    T &back() { return items_[size_ - 1]; }
    const T &back() const { return items_[size_ - 1]; }

    template <class... Args>
    T &emplace_back(const Args &...args) {
        if (size_ == capacity) throw std::length_error("an InplaceVector is full");
        return *new (items_ + size_++) T{args...};
    }
    T &push_back(const T &item) { return emplace_back(item); }
    void insert(size_t index, const T &item) {
        push_back(item);
        std::move_backward(begin() + index, end() - 1, end());
        items_[index] = item;
    }
    void erase(size_t first, size_t count = 1) {
        std::move(begin() + first + count, end(), begin() + first);
        size_ -= count;
    }

private:
    size_t size_ = 0;
    union {
        T items_[capacity];
    };
};

} // namespace lanewise
